#include "rewrites/embedded.h"

#include <stddef.h>

#define RULE_FILES(FILE)                                                                           \
  FILE(spirv_published) FILE(spirv) FILE(arith) FILE(llvm_arithmetic) FILE(llvm_comparison)

// C17 has no #embed, so the assembler reads each file.
#define INCLUDE_FILE(name)                                                                         \
  __asm__(".pushsection .rodata\n"                                                                 \
          ".hidden rules_" #name "\n"                                                              \
          "rules_" #name ": .incbin \"rewrites/library/" #name ".rules\"\n"                        \
          ".byte 0\n"                                                                              \
          ".popsection\n");                                                                        \
  extern const char rules_##name[];
RULE_FILES(INCLUDE_FILE)

#define FILE_ROW(name) {"rewrites/library/" #name ".rules", rules_##name},
const EmbeddedFile embedded_rule_files[] = {RULE_FILES(FILE_ROW){NULL, NULL}};
