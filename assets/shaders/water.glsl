// The sea has no geometry: whatever is seen through its level shades it.

const vec3 deepWater = vec3(0.005, 0.058, 0.125);
const vec3 shallowWater = vec3(0.04, 0.36, 0.35);

vec3 waterLight(float sunlit) {
    return uSkylight * 1.3 + uSunlight * (max(uSun.y, 0.0) * 0.75 * sunlit);
}

// seaRange returns how far away the sea's surface is, on a line of sight that goes down.
float seaRange(vec3 direction) {
    return (uEye.y - uSeaLevel) / max(-direction.y, 1e-5);
}

// seaSurface adds waves, reflections and haze to the light that comes up from below.
vec3 seaSurface(vec3 below, vec3 position, vec3 direction, float range, float sunlit) {
    vec2 at = position.xz + uEye.xz;
    float footprint = pixelAt(range) * inversesqrt(max(-direction.y, 0.002));
    vec4 swell = noiseAt(vec2(dot(at, vec2(0.8, 0.6)), dot(at, vec2(-1.2, 1.6))), 870.0, footprint);
    vec2 slope = (0.3 + 0.5 * swell.w) * swell.xy;
#ifndef QUICK
    slope += 0.3 * noiseAt(at * vec2(1.0, 1.7), 53.0, footprint).xy;
#endif
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    vec3 mirrored = reflect(direction, normal);
    mirrored.y = abs(mirrored.y) + 0.04;
    float grazing = 1.0 - saturate(-dot(direction, normal));
    float squared = grazing * grazing;
    float fresnel = 0.025 + 0.7 * squared * squared * grazing;
    float off = 1.0 - dot(normalize(mirrored), uSun);
    float glint = uPerspective * sunlit * (0.15 + 2.0 * fresnel) / ((1.0 + 160.0 * off) * (1.0 + 160.0 * off));
    vec3 colour = mix(below * (1.0 + 1.5 * dot(slope, uSun.xz)), skyColour(mirrored), fresnel);
    return throughHaze(colour + uSunlight * (2.0 * glint), direction, range);
}

// underwater is for an eye below the surface.
vec3 underwater(vec3 colour, float range) {
    float murk = 1.0 - 0.6 * exp2(-range * 30.0 / uExtent);
    return mix(colour * vec3(0.5, 0.85, 0.9), mix(deepWater, shallowWater, 0.25) * waterLight(1.0), murk);
}

// seenPastSea returns the light that reaches the eye from ground of the given colour and height.
// wet is the share of the pixel that is under water, and land that of the surroundings that is not.
vec3 seenPastSea(vec3 colour, vec3 position, vec3 direction, float range, float height, float wet, float sunlit, float land) {
    vec3 dry = throughHaze(colour, direction, range);
#ifdef WATER
    if (uEye.y < uSeaLevel) {
        return underwater(colour, range);
    }
    if (wet > 0.0) {
        // The foot of the height range is as deep as the open sea, and so is the border,
        // so that the terrain's outline does not show under water.
        float depth = saturate((uSeaLevel - height) / clamp(uSeaLevel - uLow, 1e-6 * uSpan, 0.12 * uSpan));
        depth = height <= uLow ? 1.0 : depth;
        vec2 at = sampleAt(position);
        vec2 inland = min(at, uLastSample - at) / uLastSample;
        float inside = smoothstep(0.0, 0.02, min(inland.x, inland.y));
        float clear = (1.0 - depth) * inside;
        // A painted sea has no bed, so the coast lends it shallows.
        float shallow = max(clear * clear, 0.85 * inside * saturate(land * (2.2 - 1.2 * land)));
        vec3 body = mix(deepWater, shallowWater, shallow) * waterLight(sunlit);
        float cubed = clear * clear * clear;
        vec3 below = mix(body, colour * vec3(0.62, 0.92, 0.88), 0.85 * cubed * cubed);
        below += waterLight(sunlit) * (0.3 * smoothstep(0.965, 1.0, clear)); // surf
        float toSea = min(seaRange(direction), range);
        return mix(dry, seaSurface(below, position - direction * (range - toSea), direction, toSea, sunlit), wet);
    }
#endif
    return dry;
}
