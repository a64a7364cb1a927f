// The C API has a getter for each flag, so one that a later LLVM adds would pass unseen. When such
// a library is in use, the words after each instruction's keyword are held against those of
// LLVM 22.
#include "oracle/read/llvm/reader.h"

#include <ctype.h>

static const struct {
  const char *keywords, *flags; // NULL keywords: any instruction
} known[] = {
    // Fast-math flags have one getter for all instructions.
    {NULL, " fast nnan ninf nsz arcp contract afn reassoc "},
    {" add sub mul shl trunc ", " nuw nsw "},
    {" udiv sdiv lshr ashr ", " exact "},
    {" or ", " disjoint "},
    {" zext uitofp ", " nneg "},
    {" getelementptr ", " inbounds nusw nuw "},
    {" icmp ", " samesign eq ne ugt uge ult ule sgt sge slt sle "},
    {" fcmp ", " false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true "},
    {" load store cmpxchg atomicrmw ", " atomic volatile "},
    {" cmpxchg ", " weak "},
    {" atomicrmw ", " xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin fmaximum "
                    "fminimum uinc_wrap udec_wrap usub_cond usub_sat "},
    {" alloca ", " inalloca swifterror "}};

static const char TYPES[] = " void ptr half bfloat float double fp128 x86_fp80 ppc_fp128 x86_amx "
                            "label token metadata target ";
// What follows these is read as attributes, as an ordering or as a clause.
static const char WITHOUT_FLAGS[] =
    " call tail musttail notail invoke callbr fence to catch filter cleanup ";

// A word is given with a space on either side.
static bool is_known(const char *keyword, const char *word) {
  for (size_t i = 0; i < COUNT_OF(known); i++)
    if ((!known[i].keywords || strstr(known[i].keywords, keyword)) && strstr(known[i].flags, word))
      return true;
  return false;
}

// Returns NULL if a type or anything else but a plain word comes next.
static const char *take_word(Arena *arena, const char **at) {
  *at += strspn(*at, " ");
  size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz0123456789_");
  const char *word = arena_format(arena, " %.*s ", (int)length, *at);
  bool is_type =
      !islower((unsigned char)word[1]) || isdigit((unsigned char)word[2]) || strstr(TYPES, word);
  *at += length;
  return is_type ? NULL : word;
}

static void check_line(LlvmReader *reader, const char *at) {
  at += strspn(at, " ");
  if (*at == '%')
    at = strchr(at[1] == '"' ? strchr(at + 2, '"') : at, '=') + 1;
  const char *keyword = take_word(&reader->scratch, &at);
  if (!keyword || strstr(WITHOUT_FLAGS, keyword))
    return;
  for (const char *word; (word = take_word(&reader->scratch, &at));)
    if (!is_known(keyword, word))
      refuse(reader, "the flag%son%.*s", word, (int)strlen(keyword) - 1, keyword);
}

void refuse_new_flags(LlvmReader *reader, LLVMValueRef function) {
  enum { KNOWN_VERSION = 22 };
  unsigned major;
  LLVMGetVersion(&major, NULL, NULL);
  if (major <= KNOWN_VERSION || LLVMIsDeclaration(function))
    return;
  const char *text = take_message(&reader->scratch, LLVMPrintValueToString(function));
  for (const char *line = text; (line = strstr(line, "\n  ")); line++)
    check_line(reader, line + 1);
}
