// From the ground's colour to what the eye sees. ground is a height, the rise to the east and to the
// south, and hollowness; light is from overview.glsl.

// measured colours a place on the overlay's legend, from 0 to 1, and shows the relief faintly.
vec3 measured(float position, vec3 normal) {
    return palette(position, 1.0) * (0.62 + 0.38 * saturate(0.3 + dot(normal, uSun)));
}

// litGround also takes from light what the props hide.
vec3 litGround(Skin skin, vec3 normal, vec4 ground, inout vec3 light, vec3 position, vec3 direction, float range) {
    float toSurface = range; // shadows fall on the sea, not on its bed
#ifdef WATER
    toSurface = uEye.y > uSeaLevel && position.y + uEye.y < uSeaLevel ? seaRange(direction) : range;
#endif
    float unshaded = pastProps(position - direction * (range - toSurface), vec3(0.0), toSurface);
    float sheltered = underProps(position, range);
    light.x *= unshaded * (1.0 - 0.6 * sheltered);
    // A prop that hides the sun hides some sky too, which shows in the shadow of a hill.
    float hollow = light.y + ground.w + 0.3 * (1.0 - unshaded) + 0.7 * sheltered;
    return lit(skin.colour * skin.colour, normalize(normal + skin.lean), light.x, hollow);
}

// pastSea adds the sea and the air. east and south are the changes in position from one pixel to the next.
vec3 pastSea(vec3 colour, vec4 ground, vec3 light, vec3 position, vec3 direction, float range, vec2 east, vec2 south) {
    float shore = max(length(ground.y * east + ground.z * south), 1e-6 * uSpan);
    float wet = saturate((uSeaLevel - ground.x) / shore + 1.0);
    return seenPastSea(colour, position, direction, range, ground.x, wet, light.x, light.z);
}
