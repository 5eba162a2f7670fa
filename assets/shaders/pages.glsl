// What the paged textures know of the ground.

uniform sampler2D uPageTable;    // layer, and samples a texel, of the finest page held
uniform sampler2DArray uPages;   // height, rise to the east, rise to the south, hollowness; or a stream's normals
uniform sampler2DArray uWeights; // of four materials on the left, and four on the right
uniform sampler2DArray uMarks;   // the mask, and the overlay's map

const int pageBits = 7;
const float pageCells = float(1 << pageBits);

// findPage returns the cells from the corner of the page that stands for a sample, and its layer.
// Whole numbers keep it exact on a terrain too large for a float to count.
vec3 findPage(sampler2D table, Paging paging, vec2 at, int level) {
    ivec2 cell = clamp(ivec2(floor(at)) + paging.origin, paging.firstCell, paging.lastCell);
    vec2 within = clamp(at - vec2(cell - paging.origin), 0.0, 1.0);
    ivec2 page = (cell >> (pageBits + level)) & (paging.side - 1);
    vec2 entry = texelFetch(table, ivec2(level * paging.side.x + page.x, page.y), 0).xy;
    return vec3((vec2(cell & ((int(entry.y) << pageBits) - 1)) + within) / entry.y, entry.x);
}

// Spot is a sample's place in the pages of two levels, and the share of the coarser.
struct Spot {
    vec3 fine, coarse;
    float blend;
};

vec3 onPage(vec2 at, float level) {
    vec3 found = findPage(uPageTable, uPaging, at, int(level));
    return vec3((found.xy + 0.5) / (pageCells + 1.0), found.z);
}

Spot spotAt(vec2 at, float range) {
    float level = clamp(log2(uPaging.scale * mix(1.0, range, uPerspective)), 0.0, uPaging.topLevel);
#ifdef QUICK
    return Spot(onPage(at, level + 0.3), vec3(0.0), 0.0);
#else
    return Spot(onPage(at, level), onPage(at, min(level + 1.0, uPaging.topLevel)), smoothstep(0.4, 1.0, fract(level)));
#endif
}

vec4 paged(sampler2DArray pages, Spot spot) {
#ifdef QUICK
    return textureLod(pages, spot.fine, 0.0);
#else
    return mix(textureLod(pages, spot.fine, 0.0), textureLod(pages, spot.coarse, 0.0), spot.blend);
#endif
}

// weightsAt returns the weights of the first four materials if side is 0, and of the rest if it is 1.
vec4 weightsAt(Spot spot, float side) {
    spot.fine.x = 0.5 * (spot.fine.x + side);
    spot.coarse.x = 0.5 * (spot.coarse.x + side);
    return paged(uWeights, spot);
}
