// Moving a shuffle past a binary operator.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"shuffle", test_rewrites};
