// The draped picture. A tile holds a page of its pixels, and one more all round.

uniform sampler2DArray uDrape; // multiplied by alpha
uniform sampler2D uDrapeTable;

vec4 drapePixel(vec2 pixel, float level) {
    pixel = clamp(pixel, vec2(0.0), uDrapeSize * 0.9999999);
    vec3 found = findPage(uDrapeTable, uDrapeTopLevel, pixel, int(clamp(level, 0.0, uDrapeTopLevel)));
    return textureLod(uDrape, vec3((found.xy + 1.0) / (pageCells + 2.0), found.z), 0.0);
}

// drapeAt returns the drape's colour, multiplied by its opacity. across and up are the changes in
// position from one pixel to the next.
vec4 drapeAt(vec2 at, vec3 across, vec3 up, float range) {
    mat2 turn = transpose(mat2(uDrapeAcross.xy, uDrapeDown.xy));
    vec2 pixel = turn * clamp(at, vec2(0.0), uLastSample) + vec2(uDrapeAcross.z, uDrapeDown.z);
    vec2 longer = turn * ((dot(across.xz, across.xz) > dot(up.xz, up.xz) ? across.xz : up.xz) / uSpacing);
    vec2 off = abs(pixel / uDrapeSize - 0.5);
    float opacity = uDrapeOpacity * step(max(off.x, off.y), 0.50001);
    float held = uDrapeScale * mix(1.0, range, uPerspective);
#ifdef QUICK
    return opacity * drapePixel(pixel, log2(max(held, 0.4 * length(longer))) + 0.3);
#else
    // Four taps along the pixel's longer side also share out the two nearest levels.
    float level = log2(max(held, 0.25 * length(longer)));
    return 0.25 * opacity * (drapePixel(pixel - 0.3 * longer, level + 0.4) + drapePixel(pixel - 0.1 * longer, level) +
        drapePixel(pixel + 0.1 * longer, level + 0.2) + drapePixel(pixel + 0.3 * longer, level + 0.6));
#endif
}
