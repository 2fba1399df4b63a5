extends RefCounted
## Writes a file so that neither a crash nor a full disk leaves half of one in place of the last.


## Returns the error, or an empty string.
static func write(path: String, bytes: PackedByteArray) -> String:
	var draft := path + ".new"
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file:
		file.store_buffer(bytes)
		file.close()  # which is where a small file meets a full disk, and Godot does not say so
		if FileAccess.get_size(draft) == bytes.size() and DirAccess.rename_absolute(draft, path) == OK:
			return ""
		DirAccess.remove_absolute(draft)
	return "%s: It cannot be written. Check the path, and that the disk has room." % path
