# Run in Godot 3 by scripts/check-importers, in an export of the dressed F whose scene has been put into
# Godot 3's spelling. It checks the place, heading and bodies of every prop against the export's lists.
extends SceneTree


func _initialize():
	root.add_child(load("res://terrain.tscn").instance())


func _idle(_seconds):
	var checked = 0
	var wrong = 0
	for patch in _read("manifest.json").patches:
		var listed = _read(patch.props) if patch.has("props") else []
		for i in listed.size():
			var prop = listed[i]
			var node = root.get_node("Terrain/%s/props" % patch.props.get_file().get_basename()).get_child(i)
			var yaw = deg2rad(prop.yaw)
			var ahead = Vector3(prop.position[0], prop.position[1], prop.position[2]) + Vector3(sin(yaw), 0, -cos(yaw)) * prop.scale
			checked += 1
			if node.to_global(Vector3.FORWARD).distance_to(ahead) > 0.001 or _collides(node) != (prop.collision != "none"):
				wrong += 1
	print("godot: props: %s: %d of %d are wrong" % ["ok" if checked > 0 and wrong == 0 else "FAILED", wrong, checked])
	quit()


func _read(name):
	var file = File.new()
	file.open("res://" + name, File.READ)
	return parse_json(file.get_as_text())


func _collides(node):
	for child in node.get_children():
		if _collides(child):
			return true
	return node is CollisionShape and node.shape != null
