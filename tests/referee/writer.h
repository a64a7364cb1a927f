// Writes LLVM IR as lines of text. A program is written twice from one seed: the first time counts
// the sites at which each edit could be made, and the second makes the edit at one of them.
#ifndef FOLDCHECK_TESTS_REFEREE_WRITER_H
#define FOLDCHECK_TESTS_REFEREE_WRITER_H

#include "oracle/support/list.h"
#include "oracle/support/random.h"

typedef enum {
  EDIT_NONE,
  EDIT_DROP,
  EDIT_SWAP,
  EDIT_STALE_LOAD,
  EDIT_OTHER_POINTER,
  EDIT_OTHER_NUMBER,
  EDIT_LENGTH,
  EDIT_CONDITION,
  EDIT_INITIALISER,
  EDIT_EXTENSION,
  EDIT_OTHER_OPERATION,
  EDIT_LATE_FAULT,
  // These may make the target undefined, which need not show in a run.
  EDIT_EARLY_END,
  EDIT_PROMISE_INSIDE,
  EDIT_PROMISE_TO_CALLER,
  EDIT_COUNT,
} Edit;

typedef struct {
  Arena *arena;
  Random random; // both writings draw the same from this
  Random damage; // the edit draws from this alone
  Edit edit;
  uint32_t site, sites[EDIT_COUNT];
  uint32_t names;
  LIST(const char *) lines;
} Writer;

const char *edit_name(Edit edit);
// Counts a site, and says whether it is the one to edit.
bool is_edited(Writer *writer, Edit edit);

bool chance(Writer *writer, uint32_t percent);
uint32_t below(Writer *writer, uint32_t bound);
#define PICK(writer, array) RANDOM_PICK(&(writer)->random, array)

__attribute__((format(printf, 2, 3))) void emit(Writer *writer, const char *format, ...);
// Writes an instruction, and returns the name of its result.
__attribute__((format(printf, 2, 3))) const char *compute(Writer *writer, const char *format, ...);
// Moves the lines from `second` on in front of those from `first` on.
void swap_lines(Writer *writer, uint32_t first, uint32_t second);
const char *joined_lines(Writer *writer);

#endif
