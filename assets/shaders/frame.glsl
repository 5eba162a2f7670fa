// How to find pages in one table.
struct Paging {
    ivec2 firstCell, lastCell, origin, side;
    float scale, topLevel;
};

// What all shaders know of a frame; ui/render's uniforms type has the same layout and says what
// each member means. Positions are metres from the eye, so precision is best where it is seen.
layout(std140) uniform Frame {
    vec3 uRight;     float uHalfWidth;
    vec3 uUp;        float uHalfHeight;
    vec3 uForward;   float uPerspective;
    vec3 uEye;       float uNear;
    vec2 uEyeSample; vec2 uEyeOffset;
    vec2 uSpacing;   vec2 uLastSample;
    vec3 uSun;       float uHaze;
    vec3 uSunlight;  float uPointSize;
    vec3 uZenith;    float uSeaLevel;
    vec3 uHorizon;   float uPixel;
    vec3 uSkylight;  float uExtent;
    float uLow, uSpan, uClock, uMorphSeconds;
    float uOverviewStep, uFloor;
    Paging uPaging;
    vec3 uViewer;     float uViewerPixel;
    float uViewerPerspective, uOverlayTop, uContourMetres, uGridMetres;
    vec4 uWindow;
    vec2 uPatchCells; float uWireOpacity, uSlopeLimit;

    vec2 uRingCentre; float uRingRadius, uRingInner;
    vec3 uRingColour; float uRingCopyCount;
    vec2 uRingTurn, uRingReach;
    vec4 uRingCopies[8];

    vec4 uMaterialPlaces[8], uMaterialGains[8], uMaterialMeans[8];

    vec4 uDrapeAcross, uDrapeDown;
    vec2 uDrapeSize;  float uDrapeOpacity;
    Paging uDrapePaging;

    vec3 uSunRight; float uFirstReach;
    vec3 uSunUp;    float uCascadeCount;
    vec4 uCascades[4], uOverhead;

    vec4 uMist;
};

// place returns the position of a point given in samples and a height.
vec3 place(vec2 at, float height) {
    vec2 level = (at - uEyeSample) * uSpacing - uEyeOffset;
    return vec3(level.x, height - uEye.y, level.y);
}

vec2 sampleAt(vec3 position) {
    return (position.xz + uEyeOffset) / uSpacing + uEyeSample;
}

// project only clips at the near plane. Fragments write their own depth.
vec4 project(vec3 position) {
    float ahead = dot(position, uForward);
    vec2 across = vec2(dot(position, uRight) / uHalfWidth, dot(position, uUp) / uHalfHeight);
    return vec4(across, uPerspective * (0.5 * ahead - 1.5 * uNear), mix(1.0, ahead, uPerspective));
}

// depthAt is logarithmic: 24 bits tell distances apart by three parts in a million at any range.
float depthAt(float range) {
    return (log2(max(range, 1e-6)) + 20.0) / 58.0;
}

// pixelAt returns the metres that a pixel covers.
float pixelAt(float range) {
    return uPixel * mix(1.0, range, uPerspective);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}
