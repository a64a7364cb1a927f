// The passes of the linked MLIR.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"mlir", test_in_process, prepare_in_process};
