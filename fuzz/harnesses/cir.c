// The lowering of ClangIR.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"cir", test_rewrites};
