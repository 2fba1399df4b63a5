"""Finding the bitmap of a plain grid in its material."""

from collections.abc import Iterator
from typing import NamedTuple

from bpy.types import Image, Node, NodeTree, Object, ShaderNodeGroup, ShaderNodeTexImage, ShaderNodeUVMap

from ...pipeline.problems import TambourError


class Texture(NamedTuple):
    image: Image
    uv_map: str  # empty for the one that is active for rendering


def textures_of(obj: Object) -> list[Texture]:
    """For each of the object's materials that has image textures, the one that gives its colour."""
    trees = (slot.material.node_tree for slot in obj.material_slots if slot.material and slot.material.node_tree)
    nodes = (next(_image_nodes(tree), None) for tree in trees)
    return list(dict.fromkeys(Texture(node.image, _uv_map(node)) for node in nodes if node))


def texture_of(obj: Object) -> Texture:
    textures = textures_of(obj)
    if not textures:
        raise TambourError("The mesh has no bitmap", "Give it a material with an Image Texture node")
    if len(textures) > 1:
        names = " and ".join(f'"{texture.image.name}"' for texture in textures[:2])
        raise TambourError(f"Its materials show different bitmaps, {names}", "Keep one textured material on it")
    return textures[0]


def _image_nodes(tree: NodeTree) -> Iterator[ShaderNodeTexImage]:
    """Depth first from the output, where a shader's colour is its first input; then the nodes that feed nothing."""
    outputs = [node for node in tree.nodes if getattr(node, "is_active_output", False)]
    waiting: list[Node] = [*reversed(tree.nodes), *outputs]
    seen = set()
    while waiting:
        node = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        if isinstance(node, ShaderNodeTexImage) and node.image:
            yield node
        elif isinstance(node, ShaderNodeGroup) and node.node_tree:
            yield from _image_nodes(node.node_tree)
        inputs = sorted(node.inputs, key=lambda socket: socket.type == "VALUE")  # a mask comes after a colour
        waiting.extend(link.from_node for socket in reversed(inputs) for link in socket.links)


def _uv_map(node: ShaderNodeTexImage) -> str:
    """Through any Reroute or Mapping nodes."""
    links = node.inputs[0].links
    while links and links[0].is_valid and links[0].from_node.type in {"REROUTE", "MAPPING"}:
        links = links[0].from_node.inputs[0].links
    return links[0].from_node.uv_map if links and isinstance(links[0].from_node, ShaderNodeUVMap) else ""
