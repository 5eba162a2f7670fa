// The ground's shape, from the paged textures, and its colour.

uniform sampler2DArray uPages; // height, rise to the east, rise to the south, hollowness
uniform sampler2D uPageTable;  // layer, and pages a sample, of the finest page held
uniform sampler2D uLight;      // sunlit share, hollowness of the wider land, share of land nearby
uniform sampler2D uPalettes;   // the height ramp, and the overlay's colours

const float pageCells = 128.0;

vec4 pageTexel(vec2 at, int level) {
    int columns = 2 << int(uTopLevel);
    ivec2 page = ivec2(at / pageCells) >> level;
    vec2 entry = texelFetch(uPageTable, ivec2(columns - (columns >> level) + page.x, page.y), 0).xy;
    vec2 within = (fract(at * entry.y) * pageCells + 0.5) / (pageCells + 1.0);
    return textureLod(uPages, vec3(within, entry.x), 0.0);
}

vec4 groundAt(vec2 at, float range) {
    at = clamp(at, vec2(0.0), uLastSample * 0.9999999);
    float level = clamp(log2(uPageScale * mix(1.0, range, uPerspective)), 0.0, uTopLevel);
#ifdef QUICK
    return pageTexel(at, int(level + 0.3));
#else
    vec4 coarse = pageTexel(at, int(min(level + 1.0, uTopLevel)));
    return mix(pageTexel(at, int(level)), coarse, smoothstep(0.4, 1.0, fract(level)));
#endif
}

vec3 lightAt(vec2 at) {
    vec3 light = textureLod(uLight, (at / uOverviewStep + 0.5) / vec2(textureSize(uLight, 0)), 0.0).xyz;
    return vec3(light.x, 2.0 * light.y - 256.0 / 255.0, light.z);
}

vec3 palette(float position, float row) {
    return textureLod(uPalettes, vec2((saturate(position) * 1023.0 + 0.5) / 1024.0, 0.25 + 0.5 * row), 0.0).rgb;
}

// groundColour is the height ramp, mottled, with rock showing where it is steep.
vec3 groundColour(vec4 ground, float hollow, vec2 metres, float footprint) {
    vec2 mottle = noiseAt(metres, 0.37 * uExtent, footprint).zw;
#ifndef QUICK
    // Cliffs would stretch a grain laid from above, so theirs lies in beds.
    float grain = 7.0 * max(uSpacing.x, uSpacing.y), cliff = smoothstep(0.5, 1.3, length(ground.yz));
    vec2 laid = 0.55 * noiseAt(metres.yx, 0.047 * uExtent, footprint).wz + 0.45 * noiseAt(metres, grain, footprint).zw;
    vec2 bedded = 0.7 * noiseAt(vec2(dot(metres, vec2(0.6, 0.45)), ground.x), 9.0 * grain, footprint).wz;
    mottle += mix(laid, bedded, cliff);
#endif
    float position = (ground.x - uLow) / uSpan;
    // Growth climbs the valleys and leaves the ridges. The coast keeps to its height.
    float wander = saturate(6.0 * (ground.x - uSeaLevel) / uSpan);
    vec3 colour = palette(position + wander * (0.09 * mottle.x - 0.07 * hollow), 0.0);
    colour *= colour;
    float steepness = length(ground.yz) + 0.55 * mottle.y - 0.35 * ground.w - 0.3 * hollow;
    vec3 rock = mix(vec3(0.25, 0.215, 0.175), colour, 0.2) * (1.0 + 0.8 * mottle.x);
    colour = mix(colour, rock, smoothstep(0.95, 1.65, steepness));
    return colour * (1.0 + 0.45 * mottle.y - 0.3 * ground.w);
}

vec3 lit(vec3 colour, vec3 normal, float sunlit, float hollow) {
    float open = saturate(0.92 - 0.45 * hollow);
    vec3 ambient = uSkylight * (0.4 + 0.6 * normal.y);
    vec3 bounce = uSunlight * (0.1 * saturate(0.3 - dot(normal.xz, uSun.xz)));
    return colour * (uSunlight * (max(dot(normal, uSun), 0.0) * sunlit) + (ambient + bounce) * open);
}
