// The limits on input. Past one, the refusal names it.
#ifndef FOLDCHECK_SUPPORT_LIMITS_H
#define FOLDCHECK_SUPPORT_LIMITS_H

enum {
  LIMIT_FILE_BYTES = 256 << 20,
  LIMIT_FUNCTION_OPERATIONS = 20000,
  LIMIT_INTEGER_WIDTH = 16384,
  LIMIT_LANES = 4096, // scalars in one value
  LIMIT_NESTING = 256,
  LIMIT_TERMS = 1000000, // in the encoding of one pair of functions
};

#endif
