// The passes of the linked LLVM.
#include "fuzz/harnesses/entry.h"

const Entry entry = {"llvm", test_in_process, prepare_in_process};
