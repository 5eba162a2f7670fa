// The ground's own colour.

uniform sampler2D uPalettes; // the height ramp, and the overlay's colours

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
