// What is drawn over the shaded ground, in display colours. east and south hold the change in
// position from one pixel to the next, across and up the picture.

uniform samplerBuffer uDetails; // each triangle's variance and depth
uniform sampler2D uDigits;      // the glyphs 0123456789, side by side
uniform sampler2D uPattern;     // the brush's footprint

// rules draws a line at each whole value, which changes by rate a pixel. Crowded lines fade out.
float rules(float value, float rate, float width) {
    rate = max(rate, 1e-9);
    return stroke((fract(value + 0.5) - 0.5) / rate, width) * (1.0 - smoothstep(0.1, 0.3, rate));
}

float lattice(vec2 value, vec2 rate, float width) {
    return max(rules(value.x, rate.x, width), rules(value.y, rate.y, width));
}

#ifdef MEASURE
// measure returns where the overlay's quantity lies on its legend, from 0 to 1.
float measure(vec3 position, vec4 ground, Spot spot) {
#if defined(FULL_MESH)
    vec2 detail = vec2(0.0, uOverlayTop);
#elif defined(POINTS)
    vec2 detail = texelFetch(uDetails, gl_PrimitiveID / 3).xy;
#else
    vec2 detail = texelFetch(uDetails, gl_PrimitiveID).xy;
#endif
#if defined(VARIANCE_METRES)
    return 1.0 + log2(max(detail.x / uOverlayTop, 1e-6)) / log2(1000.0);
#elif defined(VARIANCE_PIXELS)
    return detail.x / (uViewerPixel * mix(1.0, distance(position, uViewer), uViewerPerspective) * uOverlayTop);
#elif defined(DEPTH)
    return detail.y / uOverlayTop;
#elif defined(FLOW)
    return paged(uMarks, spot).y;
#elif defined(DEPOSIT)
    return sqrt(saturate(paged(uMarks, spot).y / uOverlayTop));
#else
    float angle = degrees(atan(length(ground.yz)));
    return angle <= uSlopeLimit ? 0.49 * angle / uSlopeLimit : 0.51 + 0.49 * (angle - uSlopeLimit) / (90.0 - uSlopeLimit);
#endif
}
#endif

vec3 withContours(vec3 colour, vec4 ground, vec2 east, vec2 south) {
    float rate = length(ground.y * east + ground.z * south) / uContourMetres;
    float value = ground.x / uContourMetres;
    float sloping = step(1e-5, length(ground.yz)); // a level field at a contour's height is no line
    float line = max(0.55 * rules(value, rate, 1.0), 0.9 * rules(value / 5.0, rate / 5.0, 1.7));
    return mix(colour, vec3(0.24, 0.11, 0.03), line * sloping);
}

vec3 withGrid(vec3 colour, vec2 metres, vec2 east, vec2 south) {
    vec2 value = metres / uGridMetres, rate = vec2(length(east), length(south)) / uGridMetres;
    return mix(colour, vec3(1.0), max(0.4 * lattice(value, rate, 1.0), 0.8 * lattice(value / 10.0, rate / 10.0, 1.6)));
}

int digitCount(int number) {
    return 1 + int(number > 9) + int(number > 99) + int(number > 999) + int(number > 9999);
}

// patchLabel returns the coverage of "x,z" and of its halo; within runs 0 to 1 over the patch.
vec2 patchLabel(ivec2 index, vec2 within, vec2 east, vec2 south) {
    int first = digitCount(index.x), count = first + 1 + digitCount(index.y);
    vec2 scale = vec2(1.0, 0.55) * max(float(count) + 1.5, 7.0);
    vec2 text = (within - 0.5) * scale + vec2(0.5 * float(count), 0.5);
    if (text.x < 0.0 || text.x >= float(count) || text.y < 0.0 || text.y > 1.0) {
        return vec2(0.0);
    }
    int slot = int(text.x);
    int number = slot < first ? index.x : index.y;
    for (int after = (slot < first ? first : count) - 1 - slot; after > 0; after--) {
        number /= 10;
    }
    float glyph = slot == first ? 10.0 : float(number % 10);
    vec2 perGlyph = vec2(length(east), length(south)) * scale;
    float level = log2(max(32.0 * perGlyph.x, 58.0 * perGlyph.y)) - 0.7;
    vec2 cover = textureLod(uDigits, vec2((glyph + fract(text.x)) / 11.0, text.y), level).xy;
    return cover * (1.0 - smoothstep(0.2, 0.35, max(perGlyph.x, 1.5 * perGlyph.y)));
}

vec3 withPatches(vec3 colour, vec2 at, vec2 east, vec2 south) {
    const vec3 ink = vec3(1.0, 0.96, 0.8);
    vec2 value = at / uPatchCells;
    east /= uSpacing.x * uPatchCells.x;
    south /= uSpacing.y * uPatchCells.y;
    vec2 rate = vec2(length(east), length(south));
    colour = mix(colour * (1.0 - 0.45 * lattice(value, rate, 3.5)), ink, lattice(value, rate, 1.4));
#ifdef UNNUMBERED
    return colour;
#endif
    // The last row and column may be narrow: their labels keep to the middle of what there is.
    vec2 index = floor(max(value, 0.0)), size = min(uLastSample / uPatchCells - index, 1.0);
    vec2 label = patchLabel(ivec2(index), value - index + 0.5 - 0.5 * size, east, south);
    return mix(colour * (1.0 - 0.7 * label.y), ink, label.x);
}

// withMask hatches protected ground, and outlines it where it is half protected.
vec3 withMask(vec3 colour, float mask) {
    const vec3 ink = vec3(1.0, 0.33, 0.42);
    float period = max(round(0.011 * uHalfHeight * 2.0 / uPixel), 8.0);
    float hatch = stroke((fract((gl_FragCoord.x - gl_FragCoord.y) / period) - 0.5) * period * 0.7071, 0.18 * period);
    float outline = stroke((mask - 0.5) / max(fwidth(mask), 1e-4), 1.3) * step(1e-4, fwidth(mask));
    return mix(colour, ink, max(mask * (0.16 + 0.5 * hatch), 0.85 * outline));
}

// pixelsPerMetre returns how many pixels it takes to go a metre further outward from a centre.
float pixelsPerMetre(vec2 outward, vec2 east, vec2 south) {
    return max(length(outward), 1e-9) / max(length(outward.x * east + outward.y * south), 1e-12);
}

// withCircle draws the ring about a centre, more or less boldly.
vec3 withCircle(vec3 colour, vec2 outward, vec2 east, vec2 south, float boldness) {
    float radius = length(outward), perMetre = pixelsPerMetre(outward, east, south);
    float outer = (radius - uRingRadius) * perMetre;
    float inner = uRingInner > 0.0 ? 0.6 * stroke((radius - uRingInner) * perMetre, 1.0) : 0.0;
    colour *= 1.0 - 0.4 * boldness * stroke(outer, 4.0);
    float cover = max(max(stroke(outer, 2.0), inner), max(stroke(radius * perMetre, 3.0), 0.08 * step(outer, 0.0)));
    return mix(colour, uRingColour, boldness * cover);
}

vec3 withRing(vec3 colour, vec2 position, vec2 east, vec2 south) {
    vec2 outward = position - uRingCentre;
#ifdef RING_PATTERN
    vec2 within = vec2(dot(outward, uRingTurn), dot(outward, vec2(-uRingTurn.y, uRingTurn.x))) / uRingReach;
    float footprint = textureLod(uPattern, 0.5 + 0.5 * within, 0.0).x * step(max(abs(within.x), abs(within.y)), 1.0);
    colour = mix(colour, uRingColour, 0.4 * footprint);
#endif
#ifdef RING_COPIES
    for (int i = 0; i < int(uRingCopyCount); i++) {
        colour = withCircle(colour, position - uRingCopies[i].xy, east, south, 0.55);
    }
#endif
    return withCircle(colour, outward, east, south, 1.0);
}
