// The draped picture, or a stream's colour tiles. A tile holds a page of pixels, and one more all round.

uniform sampler2DArray uDrape; // multiplied by alpha
uniform sampler2D uDrapeTable;

vec4 drapePixel(vec2 pixel, float level) {
    vec3 found = findPage(uDrapeTable, uDrapePaging, pixel, int(clamp(level, 0.0, uDrapePaging.topLevel)));
    return textureLod(uDrape, vec3((found.xy + 1.0) / (pageCells + 2.0), found.z), 0.0);
}

// drapeWay turns a way in samples into one in the picture's pixels.
vec2 drapeWay(vec2 way) {
    return vec2(dot(uDrapeAcross.xy, way), dot(uDrapeDown.xy, way));
}

vec2 onDrape(vec2 at) {
    return drapeWay(at) + vec2(uDrapeAcross.z, uDrapeDown.z);
}

// drapeColour filters the picture. across and up are the changes in position from one screen pixel to the next.
vec4 drapeColour(vec2 pixel, vec3 across, vec3 up, float range) {
    vec2 longer = drapeWay((dot(across.xz, across.xz) > dot(up.xz, up.xz) ? across.xz : up.xz) / uSpacing);
    float held = uDrapePaging.scale * mix(1.0, range, uPerspective);
#ifdef QUICK
    return drapePixel(pixel, log2(max(held, 0.4 * length(longer))) + 0.3);
#else
    // Four taps along the pixel's longer side also share out the two nearest levels.
    float level = log2(max(held, 0.25 * length(longer)));
    return 0.25 * (drapePixel(pixel - 0.3 * longer, level + 0.4) + drapePixel(pixel - 0.1 * longer, level) +
        drapePixel(pixel + 0.1 * longer, level + 0.2) + drapePixel(pixel + 0.3 * longer, level + 0.6));
#endif
}

// drapeAt returns the drape's colour, multiplied by its opacity.
vec4 drapeAt(vec2 at, vec3 across, vec3 up, float range) {
    vec2 pixel = onDrape(clamp(at, vec2(0.0), uLastSample)), off = abs(pixel / uDrapeSize - 0.5);
    return uDrapeOpacity * step(max(off.x, off.y), 0.50001) * drapeColour(pixel, across, up, range);
}
