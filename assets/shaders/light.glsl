// Sun, sky and the shadows of props.

vec3 lit(vec3 colour, vec3 normal, float sunlit, float hollow) {
    float open = saturate(0.92 - 0.45 * hollow);
    vec3 ambient = uSkylight * (0.4 + 0.6 * normal.y);
    vec3 bounce = uSunlight * (0.1 * saturate(0.3 - dot(normal.xz, uSun.xz)));
    return colour * (uSunlight * (max(dot(normal, uSun), 0.0) * sunlit) + (ambient + bounce) * open);
}

// inCascade returns a position's place in a cascade of the props' shadows, from -1 to 1 each way.
vec3 inCascade(vec3 position, vec4 cascade) {
    return (vec3(dot(position, uSunRight), dot(position, uSunUp), -dot(position, uSun)) - cascade.xyz) * cascade.w;
}

// The layer after the cascades sees the props near the eye from above.
const float overheadLayer = 4.0, overheadSide = 512.0;

vec3 fromOverhead(vec3 position) {
    return (vec3(position.xz, -position.y) - uOverhead.xyz) * uOverhead.w;
}

#ifdef PROP_SHADOWS
uniform sampler2DArrayShadow uPropShadows;

// unblocked returns the share of some texels round a place that nothing covers.
float unblocked(vec4 at, float spread) {
#ifdef QUICK
    return texture(uPropShadows, at);
#else
    vec4 a = vec4(0.9, 0.4, 0.0, 0.0) * spread, b = vec4(-0.4, 0.9, 0.0, 0.0) * spread;
    return 0.25 * (texture(uPropShadows, at + a) + texture(uPropShadows, at - a) + texture(uPropShadows, at + b) + texture(uPropShadows, at - b));
#endif
}

// underProps returns how much props shelter the ground at a position from the sky.
float underProps(vec3 position, float range) {
    float texel = 1.0 / float(textureSize(uPropShadows, 0).x);
    vec3 place = 0.5 + 0.5 * fromOverhead(position);
    float near = uOverhead.w > 0.0 ? 1.0 - smoothstep(0.4, 0.95, range * uOverhead.w) : 0.0;
    float open = unblocked(vec4(place.xy * (overheadSide * texel), overheadLayer, place.z), 1.1 * texel);
    return near * (1.0 - open * open);
}

// pastProps returns the share of the sun that props let through to a position. A surface that casts
// shadows itself gives its normal, and any other zero.
float pastProps(vec3 position, vec3 normal, float range) {
    // Each cascade reaches four times as far as the one before.
    float steps = uPerspective * max(0.5 * log2(range / uFirstReach) + 1.0, 0.0);
    float layer = min(floor(steps), uCascadeCount - 1.0), texel = 1.0 / float(textureSize(uPropShadows, 0).x);
    vec4 cascade = uCascades[int(layer)];
    vec3 place = 0.5 + 0.5 * inCascade(position + normal * (4.0 * texel / cascade.w), cascade);
    float through = unblocked(vec4(place.xy, layer, min(place.z, 1.0)), texel);
    vec2 off = abs(place.xy - 0.5);
    return max(through, max(smoothstep(-0.2, 0.0, steps - uCascadeCount), step(0.5, max(off.x, off.y))));
}
#else
float underProps(vec3 position, float range) {
    return 0.0;
}

float pastProps(vec3 position, vec3 normal, float range) {
    return 1.0;
}
#endif
