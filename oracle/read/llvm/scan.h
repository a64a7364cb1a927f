// What only the text of an LLVM file can tell.
#ifndef FOLDCHECK_READ_LLVM_SCAN_H
#define FOLDCHECK_READ_LLVM_SCAN_H

#include "oracle/support/list.h"

#include <stdbool.h>

typedef enum { LOCAL_PARAMETER, LOCAL_BLOCK, LOCAL_RESULT, LOCAL_KINDS } LocalKind;

// The numbers that a function's text gives to what it defines, such as %0, in order. LLVM's parser
// lets them skip, and forgets them.
typedef struct {
  LIST(uint32_t) of[LOCAL_KINDS];
} WrittenNumbers;

typedef struct {
  LIST(WrittenNumbers) definitions;
  bool too_deep; // its brackets nest past LIMIT_NESTING, and the scan stopped there
} Scan;

// Takes any bytes.
Scan scan_llvm_text(Arena *arena, const char *text, size_t size);

#endif
