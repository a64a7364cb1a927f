// The three evaluators against each other.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"oracle", test_evaluators};
