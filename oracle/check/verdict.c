// The names that commands print (check.h).
#include "oracle/check/check.h"

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {"proved",  "bounded", "vacuous", "tested",     "wrong",
                                      "invalid", "crash",   "unknown", "unsupported"};
  return names[verdict];
}

const char *fault_kind_name(FaultKind kind) {
  static const char *const names[] = {"value", "poison", "ub", "memory"};
  return names[kind];
}

const char *why_name(Why why) {
#define WHY_NAME(name, text) text,
  static const char *const names[] = {EACH_WHY(WHY_NAME)};
  return names[why];
}
