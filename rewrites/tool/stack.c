#include "rewrites/tool/stack.h"

#include "oracle/support/map.h"

#include <ctype.h>
#include <stdlib.h>

// The first three frames are LLVM's signal handler. Loading moves code by whole pages.
enum { FRAMES = 9, PAGE_BYTES = 4096 };

// A frame is "4  mlir-opt 0x000055a52478d653 name + 3", or "#4 0x000055a52478d653 name".
uint64_t stack_hash(const char *errors) {
  uint16_t offsets[FRAMES];
  size_t count = 0;
  for (const char *line = errors; line && *line && count < FRAMES;) {
    size_t length = strcspn(line, "\n");
    const char *address = memmem(line, length, " 0x", 3);
    char *number_end;
    strtoul(line + strspn(line, " #"), &number_end, 10);
    if (address && number_end > line && isdigit((unsigned char)number_end[-1]) &&
        *number_end == ' ' && !memmem(line, length, "libc.so", 7))
      offsets[count++] = (uint16_t)(strtoull(address, NULL, 16) % PAGE_BYTES);
    line += length + (line[length] != '\0');
  }
  if (count)
    return hash_bytes(offsets, count * sizeof *offsets, 0);
  const char *complaint = errors ? strstr(errors, "error: '") : NULL;
  return complaint ? hash_bytes(complaint, strcspn(complaint, ",\n"), 0) : 0;
}

bool stacks_hold(Stacks stacks, uint64_t stack) {
  LIST_EACH (held, stacks)
    if (*held == stack)
      return true;
  return false;
}
