// What foldcheck and the tracer say to each other. The request is the tool's standard input, and
// the reply its standard output.
//
// A place is an offset into the code of all the traced files, laid end to end.
#ifndef FOLDCHECK_COVERAGE_REQUEST_H
#define FOLDCHECK_COVERAGE_REQUEST_H

#include <stddef.h>
#include <stdint.h>

#define REQUEST_MAGIC "; foldcheck trace"
#define REPLY_MAGIC "foldcheck traced\n"

// Then come the Stretches, the places to watch in order as uint32_t, and the inputs with a
// terminator each. With no stretch it asks for the loaded files, a line each, the program first.
typedef struct {
  char magic[24];
  uint32_t stretches, places, inputs;
  uint32_t first_only; // a place is reported only for the first input that reaches it
} Request;

// The code of one file.
typedef struct {
  uint64_t address; // as the file gives it
  uint32_t size;
  uint32_t file; // its line in the list of loaded files
} Stretch;

// For each input, the reply has a count as a uint32_t, and then so many of these.
typedef struct {
  uint32_t place; // its index in the request
  // With -debug-pass-manager, opt names each function before it works on it. This is the number
  // that the latest name ends in (tool/link.h), or one of the following.
  uint32_t program;
  uint32_t pass; // the pass_number of the one that it named last
} Hit;
#define BEFORE_ANY_PASS UINT32_MAX
#define IN_MODULE_PASS (UINT32_MAX - 1)

static inline uint32_t pass_number(const char *name, size_t length) {
  uint32_t number = 0;
  for (size_t i = 0; i < length; i++)
    number = number * 31 + (unsigned char)name[i];
  return number;
}

#endif
