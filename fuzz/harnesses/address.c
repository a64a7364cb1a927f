// The addresses of memref accesses.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"address", test_rewrites};
