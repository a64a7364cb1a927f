// Attributes, and the metadata that says the same of a load or a call.
#include "oracle/print/llvm/printer.h"

#include <inttypes.h>

static void print_flag_words(FILE *out, const FlagSpelling *spelling, uint32_t flags) {
  for (; flags && spelling->name; spelling++)
    if ((flags & spelling->bits) == spelling->bits) {
      fprintf(out, " %s", spelling->name);
      flags &= ~spelling->bits;
    }
}

static void print_float_classes(FILE *out, uint32_t classes) {
  static const char *const names[] = {"snan",  "qnan",  "ninf", "nnorm", "nsub",
                                      "nzero", "pzero", "psub", "pnorm", "pinf"};
  const char *separator = " nofpclass(";
  for (uint32_t i = 0; i < COUNT_OF(names); i++)
    if (classes >> i & 1) {
      fprintf(out, "%s%s", separator, names[i]);
      separator = " ";
    }
  fputc(')', out);
}

static void print_typed_bits(FILE *out, Bits bits) {
  fprintf(out, "i%u ", bits.width);
  bits_print(out, bits, true);
}

static void print_unless_zero(FILE *out, const char *before, uint64_t number, const char *after) {
  if (number)
    fprintf(out, "%s%" PRIu64 "%s", before, number, after);
}

void print_llvm_value_attributes(FILE *out, const ValueAttributes *attributes) {
  uint32_t flags = attributes->flags;
  if (flags & VALUE_NOCAPTURE)
    flags &= ~(uint32_t)VALUE_NO_PROVENANCE_CAPTURE;
  print_flag_words(out, value_flag_spellings, flags);
  if (attributes->nofpclass)
    print_float_classes(out, attributes->nofpclass);
  if (attributes->range_count == 1) {
    fputs(" range(", out);
    print_typed_bits(out, attributes->ranges->low);
    fputs(", ", out);
    bits_print(out, attributes->ranges->high, true);
    fputc(')', out);
  }
  if (attributes->byval) {
    fputs(" byval(", out);
    print_llvm_type(out, attributes->byval);
    fputc(')', out);
  }
  print_unless_zero(out, " align ", attributes->align, "");
  print_unless_zero(out, " dereferenceable(", attributes->dereferenceable, ")");
  print_unless_zero(out, " dereferenceable_or_null(", attributes->dereferenceable_or_null, ")");
}

static const char *access_name(uint32_t bans, MemoryBan no_read) {
  return memory_accesses.names[bans / no_read % memory_accesses.count];
}

static void print_memory(FILE *out, uint32_t bans) {
  const char *other = access_name(bans, NO_OTHER_READ);
  const char *argument = access_name(bans, NO_ARGUMENT_READ);
  const char *inaccessible = access_name(bans, NO_INACCESSIBLE_READ);
  fprintf(out, " memory(%s", other);
  if (argument != other)
    fprintf(out, ", argmem: %s", argument);
  if (inaccessible != other)
    fprintf(out, ", inaccessiblemem: %s", inaccessible);
  fputc(')', out);
}

void print_llvm_call_attributes(FILE *out, const CallAttributes *attributes) {
  print_flag_words(out, call_flag_spellings, attributes->flags);
  if (attributes->bans)
    print_memory(out, attributes->bans);
  if (attributes->vscale_min || attributes->vscale_max)
    fprintf(out, " vscale_range(%u,%u)", MAX(attributes->vscale_min, 1), attributes->vscale_max);
}

void print_llvm_convention(FILE *out, uint32_t convention) {
  print_unless_zero(out, " cc ", convention, "");
}

void print_llvm_range_metadata(FILE *out, const ValueAttributes *attributes) {
  for (uint32_t i = 0; i < attributes->range_count; i++) {
    fputs(i ? ", " : ", !range !{", out);
    print_typed_bits(out, attributes->ranges[i].low);
    fputs(", ", out);
    print_typed_bits(out, attributes->ranges[i].high);
  }
  if (attributes->range_count)
    fputc('}', out);
}

void print_llvm_load_metadata(FILE *out, const ValueAttributes *attributes) {
  print_llvm_range_metadata(out, attributes);
  if (attributes->flags & VALUE_NONNULL)
    fputs(", !nonnull !{}", out);
  if (attributes->flags & VALUE_NOUNDEF)
    fputs(", !noundef !{}", out);
  print_unless_zero(out, ", !align !{i64 ", attributes->align, "}");
  print_unless_zero(out, ", !dereferenceable !{i64 ", attributes->dereferenceable, "}");
  print_unless_zero(out, ", !dereferenceable_or_null !{i64 ", attributes->dereferenceable_or_null,
                    "}");
}
