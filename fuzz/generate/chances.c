#include "fuzz/generate/chances.h"

#define CHANCE_PERCENT(name, percent) percent,
const Chances usual_chances = {{EACH_CHANCE(CHANCE_PERCENT)}};
