# Run in Godot 3's editor by scripts/check-importers. Once the files in meshes.txt are imported, it
# writes the triangles of each to FILE.godot.
tool
extends EditorPlugin


func _enter_tree():
	var files = get_editor_interface().get_resource_filesystem()
	files.connect("resources_reimported", self, "_write_all", [], CONNECT_DEFERRED | CONNECT_ONESHOT)


func _write_all(_imported):
	var file = File.new()
	file.open("res://meshes.txt", File.READ)
	var paths = file.get_as_text().split("\n", false)
	file.close()
	for path in paths:
		var resource = load("res://" + path)
		file.open("res://" + path + ".godot", File.WRITE)
		if resource is Mesh:
			_write_mesh(file, resource, Transform())
		elif resource is PackedScene:
			var root = resource.instance()
			_write_node(file, root, Transform())
			root.free()
		file.close()
	file.open("res://finished", File.WRITE)
	file.close()
	OS.kill(OS.get_process_id())  # without a renderer, Godot 3.2's editor never finishes quitting


func _write_node(file, node, parent):
	var placement = parent * node.transform
	if node is MeshInstance:
		_write_mesh(file, node.mesh, placement)
	elif node is CollisionShape:
		_write_corners(file, node.shape.get_faces(), placement)
	for child in node.get_children():
		_write_node(file, child, placement)


func _write_mesh(file, mesh, placement):
	for surface in mesh.get_surface_count():
		var arrays = mesh.surface_get_arrays(surface)
		var corners = []
		for index in arrays[Mesh.ARRAY_INDEX]:
			corners.append(arrays[Mesh.ARRAY_VERTEX][index])
		_write_corners(file, corners, placement)


func _write_corners(file, corners, placement):
	for corner in corners:
		var p = placement.xform(corner)
		file.store_line("vertex %f %f %f" % [p.x, p.y, p.z])
