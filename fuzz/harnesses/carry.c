// spirv.IAddCarry and spirv.ISubBorrow.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"carry", test_rewrites};
