// The rule parser.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"rules", test_rule_parser};
