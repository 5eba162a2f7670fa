#include "frame.glsl"

#ifdef FULL_MESH
// One block of the trimesh, whose indices count its 129 x 129 samples.
uniform sampler2D uHeights; // the samples of uWindow
layout(location = 0) in vec2 aBlock;
#else
layout(location = 0) in vec3 aPlace; // x and z in samples, and the height
layout(location = 1) in vec3 aSlide; // from, to, start
#endif

out Point {
    vec3 position;
    centroid vec3 covered;
} point;
out float gl_ClipDistance[2];

void main() {
#ifdef FULL_MESH
    vec2 at = min(aBlock + vec2(gl_VertexID % 129, gl_VertexID / 129), uWindow.zw);
    float height = texelFetch(uHeights, ivec2(at - uWindow.xy), 0).x;
#else
    vec2 at = aPlace.xy;
    float height = aPlace.z + mix(aSlide.x, aSlide.y, saturate((uClock - aSlide.z) / uMorphSeconds));
#endif
    point.position = place(at, height);
    point.covered = point.position;
    gl_Position = project(point.position);
    gl_PointSize = uPointSize;
    gl_ClipDistance[0] = uLastSample.x - at.x;
    gl_ClipDistance[1] = uLastSample.y - at.y;
}
