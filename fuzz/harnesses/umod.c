// Chains of spirv.UMod.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"umod", test_rewrites};
