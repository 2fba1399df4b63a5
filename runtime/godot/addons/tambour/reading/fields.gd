@tool
extends RefCounted
## Takes values out of parsed JSON, and keeps the first problem that it meets.
##
## GDScript has no exceptions. So a bad value is replaced by a harmless one, and the reader looks at
## [member problem] before it relies on several values together.

const ANY := 1e9

## The cause and the mend, as sentences. Empty while all is well.
var problem := ""


## Notes a problem, unless there is one already. Neither sentence has its full stop.
func refuse(cause: String, mend: String) -> void:
	if not problem:
		problem = "%s. %s." % [cause, mend]


## The file, the cause and the mend, or an empty string while all is well.
func error_in(file: String) -> String:
	return "%s: %s" % [file, problem] if problem else ""


## Gives [param holds] back, and notes the file as damaged if it is false.
func require(holds: bool, otherwise: String) -> bool:
	if not holds:
		refuse("It is damaged (%s)" % otherwise, "Export it again")
	return holds


## The object that [param bytes] hold as JSON.
func parse(bytes: PackedByteArray, what: String) -> Dictionary:
	var json := JSON.new()
	if problem or not require(json.parse(bytes.get_string_from_utf8()) == OK, what + " is not JSON"):
		return {}
	return json.data if require(json.data is Dictionary, what + " is not an object") else {}


## Refuses a file whose `format` is higher than [param known].
func check_format(entry: Dictionary, known: int) -> void:
	var format := whole(entry, "format", 1)
	if format > known:
		refuse("It has format %d, and this add-on reads %d" % [format, known], "Update addons/tambour")


func number(entry: Dictionary, key: String, low := -ANY, high := ANY) -> float:
	var value: Variant = entry.get(key)
	if value is float and value >= low and value <= high:
		return value
	require(false, "%s is not a number from %s to %s" % [key, low, high])
	return low


func whole(entry: Dictionary, key: String, low: int, high := int(ANY)) -> int:
	var value: Variant = entry.get(key)
	if value is float and value >= low and value <= high and value == floorf(value):
		return int(value)
	require(false, "%s is not a whole number from %d to %d" % [key, low, high])
	return low


## A list of exactly [param count] numbers.
func numbers(entry: Dictionary, key: String, count: int, low: float, high: float) -> PackedFloat64Array:
	var found := PackedFloat64Array()
	for value: Variant in list(entry, key, count):
		found.append(number({key: value}, key, low, high))
	require(found.size() == count, key + " is too short")
	found.resize(count)
	return found


func text(entry: Dictionary, key: String) -> String:
	return entry[key] if require(entry.get(key) is String, key + " is not text") else ""


## The value's index among [param choices].
func choice(entry: Dictionary, key: String, choices: Array[String]) -> int:
	var index := choices.find(text(entry, key))
	if index < 0:
		require(false, "%s is none of %s" % [key, ", ".join(choices)])
	return maxi(index, 0)


func color(entry: Dictionary, key: String) -> Color:
	var code := text(entry, key)
	var valid := code.length() == 7 and code.begins_with("#") and Color.html_is_valid(code)
	return Color.html(code) if require(valid, "a color is not #rrggbb") else Color.BLACK


## The file that a relative path names from [param folder]. It may be only of the kind that [param suffix] says.
func path(entry: Dictionary, key: String, folder: String, suffix: String) -> String:
	var way := text(entry, key)
	var plain := way.ends_with(suffix) and way.is_relative_path()
	require(plain, "%s is not a relative path to a %s file" % [key, suffix])
	return folder.path_join(way).simplify_path()


func object(entry: Dictionary, key: String) -> Dictionary:
	return entry[key] if require(entry.get(key) is Dictionary, key + " is not an object") else {}


func list(entry: Dictionary, key: String, most: int) -> Array:
	var value: Variant = entry.get(key)
	if not require(value is Array, key + " is not a list"):
		return []
	if value.size() > most:
		require(false, "it has more than %d %s" % [most, key])
		return []
	return value


## A list of objects.
func objects(entry: Dictionary, key: String, most: int) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for value: Variant in list(entry, key, most):
		if value is not Dictionary:
			require(false, "one of its %s is not an object" % key)
			return []
		found.append(value)
	return found
