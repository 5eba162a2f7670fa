#include "terrain.geom"
