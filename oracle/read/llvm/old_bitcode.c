// LLVM 22 reads `memory(...)` in older bitcode as if it ruled out a target's state, which it did
// not yet name. The same attribute in older text leaves that with other memory, and so does this.
#include "oracle/read/llvm/reader.h"

enum { CHAR6_BITS = 6, CHAR6_ZERO = 52, FIRST_WITH_TARGET_MEMORY = 22 };

static uint32_t char6_at(const uint8_t *bytes, uint32_t bit) {
  return (uint32_t)(bytes[bit / 8] | bytes[bit / 8 + 1] << 8) >> bit % 8 & 63;
}

// Bitcode starts with a block that names its producer, such as "LLVM16.0.6", in six bits a
// character. Returns 0 if it does not.
static uint32_t producer_version(const uint8_t *bytes, size_t size) {
  static const uint32_t llvm[] = {26 + 'L' - 'A', 26 + 'L' - 'A', 26 + 'V' - 'A', 26 + 'M' - 'A'};
  enum { NAME_BIT = 134, VERSION_BIT = NAME_BIT + 4 * CHAR6_BITS, HEADER_BYTES = 24 };
  if (size < HEADER_BYTES || memcmp(bytes, "BC\xc0\xde", 4) != 0)
    return 0;
  for (uint32_t i = 0; i < COUNT_OF(llvm); i++)
    if (char6_at(bytes, NAME_BIT + i * CHAR6_BITS) != llvm[i])
      return 0;
  return 10 * (char6_at(bytes, VERSION_BIT) - CHAR6_ZERO) +
         char6_at(bytes, VERSION_BIT + CHAR6_BITS) - CHAR6_ZERO;
}

static void mend_bans(CallAttributes *attributes) {
  const uint32_t reads = NO_TARGET0_READ | NO_TARGET1_READ;
  attributes->bans =
      (attributes->bans & ~(3 * reads)) | (attributes->bans / NO_OTHER_READ & 3) * reads;
}

void mend_old_bitcode(Module *module, const char *bytes, size_t size) {
  uint32_t version = producer_version((const uint8_t *)bytes, size);
  if (!version || version >= FIRST_WITH_TARGET_MEMORY)
    return;
  LIST_EACH (function, module->functions) {
    mend_bans(&(*function)->attributes);
    LIST_EACH (block, (*function)->blocks)
      LIST_EACH (instr, block->instrs)
        if ((*instr)->attributes)
          mend_bans((*instr)->attributes);
  }
}
