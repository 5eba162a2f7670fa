// The ground's materials, mixed by their weights. The colour is the one that the export bakes.

uniform sampler2DArray uMaterialColours; // alpha is relief
uniform sampler2DArray uMaterialNormals; // green points to the picture's top
uniform sampler2D uVariation;            // four unrelated clouds

const float materialSide = 1024.0, variationSide = 256.0;

// Skin is a colour as it is stored, which is the root of its light, and how far its normal leans.
struct Skin {
    vec3 colour, lean;
};

// Pixel is a position, the changes in it to the next pixels, and the clouds there.
struct Pixel {
    vec3 position, across, up;
    vec4 clouds;
    float cliff; // 0 on gentle ground, 1 on steep
};

// Laid is where a pixel lies on a material, in repeats. Shifted copies of the texture take turns so
// that it makes no rows, and a large copy varies it from afar.
struct Laid {
    vec3 right, down; // the ways of the texture
    vec2 near, far, across, up;
    float level, farLevel;
};

const vec2 hop = vec2(0.618, 0.383); // from one shifted copy to the next

// lay lays a material on the plane that faces along X, Y or Z.
Laid lay(vec4 place, int axis, Pixel pixel) {
    const float farScale = 13.7;
    vec3 right = axis == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), down = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
    mat2x3 onto = mat2x3(right, down);
    vec2 across = pixel.across * onto * place.w, up = pixel.up * onto * place.w;
    // Without anisotropic filtering, a slanted pixel's width is a compromise between blur and sparkle.
    vec2 squares = vec2(dot(across, across), dot(up, up)) + 1e-18;
    float level = 0.25 * log2(max(squares.x, squares.y) * max(min(squares.x, squares.y), 0.01 * max(squares.x, squares.y))) + log2(materialSide);
    vec2 far = ((pixel.position + uEye) * onto + 90.0 * pixel.clouds.ba) * (place.w / farScale);
    return Laid(right, down, (pixel.position * place.w + place.xyz) * onto, far, across, up, level, max(level - log2(farScale), 2.0));
}

vec3 varied(vec3 colour, vec3 far, vec3 mean) {
    return colour * mix(vec3(1.0), far / mean, 0.6);
}

#ifdef QUICK
float greatest(vec4 a, vec4 b) {
    vec4 four = max(a, b);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// mixMaterials blends the mean colours of the two heaviest materials, and lays the first's texture over them.
Skin mixMaterials(vec4 first, vec4 rest, vec3 facing, Pixel pixel) {
    // A rank is a weight with the material's number in its last three bits.
    first = floor(first * 255.0) * 8.0 + vec4(0.0, 1.0, 2.0, 3.0);
    rest = floor(rest * 255.0) * 8.0 + vec4(4.0, 5.0, 6.0, 7.0);
    float top = greatest(first, rest), next = greatest(first * step(first, vec4(top - 0.5)), rest * step(rest, vec4(top - 0.5)));
    int chief = int(top) & 7, second = int(next) & 7;
    vec4 place = uMaterialPlaces[chief], gain = uMaterialGains[chief], mean = uMaterialMeans[chief];
    vec3 colour = mix(mean.rgb * gain.rgb, uMaterialMeans[second].rgb * uMaterialGains[second].rgb, next * next / (top * top + next * next));
    float layer = gain.w;
    Laid laid = lay(place, facing.y >= max(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2, pixel);
    float turn = 6.0 * texelFetch(uVariation, ivec2(floor(laid.near * (variationSide / 64.0))) & int(variationSide - 1.0), 0).r;
    int level = int(clamp(laid.level + 0.5, 0.0, log2(materialSide)));
    ivec2 texel = ivec2(fract(laid.near + round(turn) * hop) * (materialSide - 0.01)) >> level;
    vec3 near = texelFetch(uMaterialColours, ivec3(texel, layer), level).rgb;
    vec3 far = textureLod(uMaterialColours, vec3(laid.far, layer), round(laid.farLevel)).rgb;
    return Skin(colour * mix(vec3(1.0), varied(near / mean.rgb, far, mean.rgb), mean.w), vec3(0.0));
}
#else
vec4 nearTap(sampler2DArray textures, Laid laid, float turn, float layer) {
#ifdef ANISOTROPIC
    return textureGrad(textures, vec3(laid.near + turn * hop, layer), laid.across, laid.up);
#else
    return textureLod(textures, vec3(laid.near + turn * hop, layer), round(laid.level));
#endif
}

vec4 farTap(sampler2DArray textures, Laid laid, float layer) {
#ifdef ANISOTROPIC
    return textureLod(textures, vec3(laid.far, layer), laid.farLevel);
#else
    return textureLod(textures, vec3(laid.far, layer), round(laid.farLevel));
#endif
}

// textureAt returns a texture's colour and relief, and adds to lean its part of the normal's.
vec4 textureAt(Laid laid, float layer, vec3 mean, float part, float cliff, inout vec3 lean) {
    float turn = 6.0 * textureLod(uVariation, laid.near / 64.0, 0.0).r;
    vec4 a = nearTap(uMaterialColours, laid, floor(turn), layer), b = nearTap(uMaterialColours, laid, floor(turn) + 1.0, layer);
    float blend = smoothstep(0.3, 0.7, fract(turn) + 0.3 * (b.a - a.a));
    vec4 near = mix(a, b, blend);
    // The normals change from one copy to the other where they have faded out.
    vec2 tilt = (nearTap(uMaterialNormals, laid, floor(turn) + round(blend), layer).xy - 0.5) * sqrt(abs(2.0 * blend - 1.0));
    // The large copy gives distant cliffs their crags. It would give beaches and roads giant ripples.
    tilt += (farTap(uMaterialNormals, laid, layer).xy - 0.5) * smoothstep(1.0, 4.5, laid.level) * cliff;
    lean += 2.0 * part * (tilt.x * laid.right - tilt.y * laid.down);
    return part * vec4(varied(near.rgb, farTap(uMaterialColours, laid, layer).rgb, mean), near.a);
}

// present returns a bit for each share that shows.
int present(vec4 shares, float least) {
    return int(dot(step(least, shares), vec4(1.0, 2.0, 4.0, 8.0)));
}

// Its loops visit only what is there: unlike a branch, that saves a software renderer the work too.
Skin mixMaterials(vec4 first, vec4 rest, vec3 facing, Pixel pixel) {
    facing = max(facing * facing / dot(facing, facing) - 0.04, 0.0);
    facing /= facing.x + facing.y + facing.z;
    int planes = present(vec4(facing, 0.0), 1e-6);
    Skin sum = Skin(vec3(0.0), vec3(0.0));
    float total = 1e-12;
    for (int materials = present(first, 0.02) | present(rest, 0.02) << 4; materials != 0; materials &= materials - 1) {
        int material = findLSB(materials);
        vec4 place = uMaterialPlaces[material], gain = uMaterialGains[material], mean = uMaterialMeans[material];
        vec4 colour = vec4(0.0);
        vec3 lean = vec3(0.0);
        for (int axes = planes; axes != 0; axes &= axes - 1) {
            int axis = findLSB(axes);
            float part = dot(facing, vec3(equal(ivec3(axis), ivec3(0, 1, 2))));
            colour += textureAt(lay(place, axis, pixel), gain.w, mean.rgb, part, pixel.cliff, lean);
        }
        colour = mean.w > 0.0 ? colour : vec4(0.5);
        // Where materials meet, whichever stands higher shows.
        float weight = dot(material < 4 ? first : rest, vec4(equal(ivec4(material & 3), ivec4(0, 1, 2, 3))));
        float share = weight * weight * exp2(20.0 * (colour.a - 0.5));
        sum = Skin(sum.colour + share * colour.rgb * gain.rgb, sum.lean + share * mean.w * lean);
        total += share;
    }
    return Skin(sum.colour / total, sum.lean / total);
}
#endif

// skinAt mixes the materials by the weights of the first four and of the rest. across and up are
// the changes in position from one pixel to the next.
Skin skinAt(vec4 first, vec4 rest, vec3 position, vec3 across, vec3 up, vec3 normal, float range) {
    const float cloudMetres = 2300.0;
    vec4 clouds = textureLod(uVariation, (position.xz + uEye.xz) / cloudMetres, log2(pixelAt(range) * variationSide / cloudMetres)) - 0.5;
    float cliff = 1.0 - smoothstep(cos(radians(35.0)), cos(radians(22.0)), normal.y);
    // Steep ground takes its textures from the side, so that they do not stretch.
    Skin skin = mixMaterials(first, rest, max(normal * normal - 0.25, 0.0), Pixel(position, across, up, clouds, cliff));
    return Skin(min(skin.colour * (1.0 + clouds.g * vec3(0.34, 0.24, 0.16)), 1.0), skin.lean - normal * dot(skin.lean, normal));
}
