// What only the text of an LLVM file can tell.
#ifndef FOLDCHECK_READ_LLVM_SCAN_H
#define FOLDCHECK_READ_LLVM_SCAN_H

#include "oracle/support/list.h"

#include <stdbool.h>

typedef enum { LOCAL_PARAMETER, LOCAL_BLOCK, LOCAL_RESULT, LOCAL_KINDS } LocalKind;

typedef struct {
  size_t offset; // of the word `define`
  // The numbers that its text gives to what it defines, such as %0, in order. LLVM's parser lets
  // them skip, and forgets them.
  LIST(uint32_t) numbers[LOCAL_KINDS];
} Definition;

typedef struct {
  LIST(Definition) definitions;
  bool too_deep; // its brackets nest past LIMIT_NESTING, and the scan stopped there
} Scan;

// Takes any bytes.
Scan scan_llvm_text(Arena *arena, const char *text, size_t size);

#endif
