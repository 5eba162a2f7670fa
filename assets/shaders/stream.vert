#include "frame.glsl"
#include "stream.glsl"

out Point {
    vec3 position;
    centroid vec3 covered;
    centroid vec3 normal; // of a mesh
} point;
out float gl_ClipDistance[2];

#ifdef MESHES
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;

// vertex snaps to the nearest sample, since neighbours would round the way to it differently.
vec3 vertex() {
    vec3 metres = uMeshOrigin + aPosition;
    vec2 at = metres.xz / uSpacing;
    at = mix(at, round(at), lessThan(abs(at - round(at)), vec2(1.0 / 64.0)));
    point.normal = aNormal;
    return vec3(at.x, metres.y, at.y);
}
#else
layout(location = 0) in ivec2 aVertex;
uniform sampler2D uHeights;

ivec2 cellsAt(ivec2 cells, int level) {
    return (cells + (1 << level) - 1) >> level;
}

vec3 gridPoint(ivec2 at) {
    ivec2 own = min(at << int(uLevel), ivec2(uCells));
    return vec3(own.x, texelFetch(uHeights, cellsAt(own, int(uTileLevel)), 0).x, own.y);
}

// vertex is Tile.Vertex of mesh/geomip, which explains it.
vec3 vertex() {
    point.normal = vec3(0.0);
    ivec2 last = 2 * cellsAt(ivec2(uCells), int(uLevel) + 1), at = min(aVertex >> int(uLevel), last);
    ivec2 stride = at & 1;
    if (stride == ivec2(1) && ((at.x >> 1) + (at.y >> 1) & 1) == 1) {
        stride.y = -1;
    }
    // Whole numbers break ties between sides as the reference does, however the driver divides.
    ivec4 gaps = ivec4(at, last - at) * last.yxyx;
    int gap = min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
    float side = gap == gaps.x ? uSides.x : gap == gaps.y ? uSides.y : gap == gaps.z ? uSides.z : uSides.w;
    float weight = side + (uCentre - side) * (float(2 * gap) / float(last.x * last.y));

    vec3 own = gridPoint(at), before = gridPoint(at - stride), middle = (before + gridPoint(at + stride)) * 0.5;
    return gap == 0 && side == 1.0 ? before : own + (middle - own) * weight;
}
#endif

void main() {
    vec3 local = vertex();
    // The sum is exact and comes first, so that patches agree to the bit on a vertex that they share.
    precise vec3 position = place(uCorner + local.xz, local.y);
    point.position = position;
    point.covered = position;
    gl_Position = project(position);
    gl_ClipDistance[0] = 1.0;
    gl_ClipDistance[1] = 1.0;
}
