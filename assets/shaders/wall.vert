#include "frame.glsl"

// One instance is a strip of four vertices, from a stretch of the border down to the floor.
layout(location = 0) in vec3 aFrom; // x and z in samples, and the height
layout(location = 1) in vec3 aTo;

centroid out vec3 vPosition;
centroid out float vTop;
flat out vec3 vNormal;

void main() {
    vec3 end = gl_VertexID < 2 ? aFrom : aTo;
    vec2 along = normalize(aTo.xy - aFrom.xy);
    vNormal = vec3(-along.y, 0.0, along.x);
    vTop = end.z;
    vPosition = place(end.xy, end.z);
    // A little overlap closes the seam against triangles that were clipped at the border.
    vPosition.y = gl_VertexID % 2 == 0 ? vPosition.y + 0.3 * pixelAt(length(vPosition)) : uFloor - uEye.y;
    gl_Position = project(vPosition);
}
