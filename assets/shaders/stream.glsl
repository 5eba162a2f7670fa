// What is known of the streamed patch being drawn; ui/render's patchUniforms type says what each part means.
uniform vec4 uPatch[4];

#define uCorner uPatch[0].xy
#define uCells uPatch[0].zw
#define uSides uPatch[1]
#define uCentre uPatch[2].x
#define uLevel uPatch[2].y
#define uTileLevel uPatch[2].z
#define uMeshOrigin uPatch[3].xyz
