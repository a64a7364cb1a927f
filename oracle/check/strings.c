#include "oracle/check/strings.h"

bool strings_contain(const Strings *strings, const char *text) {
  LIST_EACH (string, *strings)
    if (strcmp(*string, text) == 0)
      return true;
  return false;
}

void strings_add_new(Arena *arena, Strings *all, Strings more) {
  LIST_EACH (string, more)
    if (!strings_contain(all, *string))
      LIST_PUSH(arena, *all, *string);
}
