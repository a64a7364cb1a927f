#include "fuzz/generate/targets.h"

void module_aim_at(Module *module, Target target) {
  static const char *const rows[TARGET_COUNT][2] = {
      [TARGET_X86_64] =
          {"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
           "x86_64-unknown-linux-gnu"},
      [TARGET_BIG_ENDIAN] = {"E-i64:64-n32:64"},
  };
  module->data_layout = rows[target][0];
  module->triple = rows[target][1];
}

bool target_suits(const Function *function) {
  const char *triple = function->module->triple;
  LIST_EACH (value, function->values)
    if (triple && strncmp(triple, "x86", 3) == 0 && type_is_scalable(value->type))
      return false;
  return true;
}
