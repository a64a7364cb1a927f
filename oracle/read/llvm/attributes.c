// Attributes. Each one has a meaning here, is listed as harmless, or is refused by name.
#include "oracle/read/llvm/reader.h"

#include "oracle/ir/layout.h"

#include <fnmatch.h>
#include <stdlib.h>

// These steer inlining, code generation or instrumentation, or make promises about threads and
// call graphs, which no verdict speaks of.
static const char *const harmless_attributes[] = {"alignstack*",
                                                  "alwaysinline",
                                                  "cold",
                                                  "convergent",
                                                  "disable_sanitizer_instrumentation",
                                                  "fn_ret_thunk_extern",
                                                  "hot",
                                                  "hybrid_patchable",
                                                  "immarg",
                                                  "inlinehint",
                                                  "inreg",
                                                  "jumptable",
                                                  "minsize",
                                                  "nest",
                                                  "nocallback",
                                                  "nocf_check",
                                                  "nodivergencesource",
                                                  "noduplicate",
                                                  "noext",
                                                  "noimplicitfloat",
                                                  "noinline",
                                                  "nomerge",
                                                  "nonlazybind",
                                                  "noprofile",
                                                  "norecurse",
                                                  "noredzone",
                                                  "nosanitize_*",
                                                  "nosync",
                                                  "optdebug",
                                                  "optforfuzzing",
                                                  "optnone",
                                                  "optsize",
                                                  "safestack",
                                                  "sanitize_*",
                                                  "shadowcallstack",
                                                  "skipprofile",
                                                  "speculative_load_hardening",
                                                  "ssp*",
                                                  "swiftself",
                                                  "uwtable*",
                                                  NULL};

// The same for string attributes, as KEY=VALUE.
static const char *const harmless_strings[] = {"*=false",
                                               "branch-target-enforcement=*",
                                               "denormal-fp-math*=ieee",
                                               "denormal-fp-math*=ieee,ieee",
                                               "disable-tail-calls=*",
                                               "frame-pointer=*",
                                               "min-legal-vector-width=*",
                                               "no-frame-pointer-elim*",
                                               "no-jump-tables=*",
                                               "no-trapping-math=true",
                                               "patchable-function*",
                                               "prefer-vector-width=*",
                                               "probe-stack=*",
                                               "sign-return-address*",
                                               "stack-probe-size=*",
                                               "stack-protector*",
                                               "target-cpu=*",
                                               "target-features=*",
                                               "tune-cpu=*",
                                               "uniform-work-group-size=*",
                                               NULL};

static bool is_listed(const char *const *patterns, const char *text) {
  while (*patterns && fnmatch(*patterns, text, 0) != 0)
    patterns++;
  return *patterns;
}

// Whether the attribute of a function or call only repeats what is known of the function by name.
static bool is_implied(LLVMValueRef holder, const char *text) {
  static const char *const allocators[] = {"malloc",   "calloc",   "realloc", "free",
                                           "_Zn[wa]*", "_Zd[la]*", NULL};
  static const char *const of_allocators[] = {
      "alloc-family=*", "allocalign", "allockind(*", "allocptr", "allocsize(*", "builtin", NULL};
  LLVMValueRef callee = LLVMIsAFunction(holder) ? holder : LLVMGetCalledValue(holder);
  if (is_operation_intrinsic(callee))
    return strcmp(text, "nocreateundeforpoison") == 0;
  return LLVMIsAFunction(callee) && is_listed(allocators, llvm_value_name(callee)) &&
         is_listed(of_allocators, text);
}

static void check_string(LlvmReader *reader, LLVMValueRef holder, LLVMAttributeRef attribute) {
  unsigned key_length, value_length;
  const char *key = LLVMGetStringAttributeKind(attribute, &key_length);
  const char *value = LLVMGetStringAttributeValue(attribute, &value_length);
  const char *text = arena_format(&reader->scratch, "%.*s=%.*s", (int)key_length, key,
                                  (int)value_length, value_length ? value : "");
  if (!is_listed(harmless_strings, text) && !is_implied(holder, text))
    refuse(reader, "the attribute \"%.*s\"", (int)key_length, key);
}

static uint32_t flag_spelled(const FlagSpelling *spelling, const char *text) {
  while (spelling->name && strcmp(spelling->name, text) != 0)
    spelling++;
  return spelling->bits;
}

// Returns what follows the name, or NULL if the attribute has another.
static const char *after(const char *text, const char *name) {
  return strncmp(text, name, strlen(name)) == 0 ? text + strlen(name) : NULL;
}

// "i8 0, 10)"
static const Range *read_range(LlvmReader *reader, const char *text) {
  Arena *arena = reader->module->arena;
  char *rest = arena_string(&reader->scratch, text + 1);
  uint32_t width = (uint32_t)strtoul(strsep(&rest, " "), NULL, 10);
  Range *range = ARENA_NEW(arena, Range);
  if (!bits_parse(arena, strsep(&rest, ","), width, &range->low) ||
      !bits_parse(arena, strtok(rest, " )"), width, &range->high))
    refuse(reader, "the attribute range(%s", text);
  return range;
}

static bool read_value_attribute(LlvmReader *reader, LLVMAttributeRef attribute, const char *text,
                                 ValueAttributes *into) {
  uint32_t flag = flag_spelled(value_flag_spellings, text);
  if (flag) {
    into->flags |= flag;
  } else if (after(text, "range(")) {
    into->ranges = read_range(reader, after(text, "range("));
    into->range_count = 1;
  } else if (after(text, "nofpclass(")) {
    into->nofpclass = (uint32_t)LLVMGetEnumAttributeValue(attribute);
  } else if (after(text, "align ")) {
    into->align = LLVMGetEnumAttributeValue(attribute);
  } else if (after(text, "dereferenceable(")) {
    into->dereferenceable = MAX(into->dereferenceable, LLVMGetEnumAttributeValue(attribute));
  } else if (after(text, "sret(")) {
    // Beyond the ABI, it promises room for the type.
    const Type *type = read_llvm_type(reader, LLVMGetTypeAttributeValue(attribute));
    into->dereferenceable =
        MAX(into->dereferenceable, layout_store_size(layout_of(reader->module->data_layout), type));
  } else if (after(text, "dereferenceable_or_null(")) {
    into->dereferenceable_or_null = LLVMGetEnumAttributeValue(attribute);
  } else if (after(text, "byval(")) {
    into->byval = read_llvm_type(reader, LLVMGetTypeAttributeValue(attribute));
  } else {
    return false;
  }
  return true;
}

// "read, argmem: readwrite)". errno counts as other memory and a target's state as inaccessible,
// so it fails if one of them may be used where the rest of its kind may not.
static bool read_memory(LlvmReader *reader, const char *text, uint32_t *bans) {
  enum { NO_ACCESS = 3 };
  uint32_t other = NO_ACCESS, argument = NO_ACCESS, inaccessible = NO_ACCESS;
  char *rest = arena_text(&reader->scratch, text, strlen(text) - 1);
  for (char *part; (part = strsep(&rest, ","));) {
    part += *part == ' ';
    const char *colon = strchr(part, ':');
    int named = predicate_named(&memory_accesses, colon ? colon + 2 : part);
    uint32_t ban = (uint32_t)named;
    if (named < 0)
      return false;
    if (!colon)
      other = argument = inaccessible = ban;
    else if (after(part, "argmem:"))
      argument = ban;
    else if (after(part, "inaccessiblemem:"))
      inaccessible = ban;
    else if ((after(part, "errnomem:") ? other : inaccessible) & ~ban)
      return false;
  }
  *bans = argument * NO_ARGUMENT_READ | inaccessible * NO_INACCESSIBLE_READ | other * NO_OTHER_READ;
  return true;
}

static bool read_function_attribute(LlvmReader *reader, const char *text, CallAttributes *into) {
  if (after(text, "memory("))
    return read_memory(reader, after(text, "memory("), &into->bans);
  if (after(text, "vscale_range(")) {
    char *comma;
    into->vscale_min = (uint32_t)strtoul(after(text, "vscale_range("), &comma, 10);
    into->vscale_max = (uint32_t)strtoul(comma + 1, NULL, 10);
    return true;
  }
  uint32_t flag = flag_spelled(call_flag_spellings, text);
  into->flags |= flag;
  return flag;
}

static void read_at_index(LlvmReader *reader, LLVMValueRef holder, LLVMAttributeIndex index,
                          CallAttributes *into) {
  bool is_function = LLVMIsAFunction(holder);
  unsigned count =
      (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(holder, index);
  if (!count)
    return;
  LLVMAttributeRef *attributes = ARENA_ARRAY(&reader->scratch, LLVMAttributeRef, count);
  (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, attributes);
  ValueAttributes *value = index == (LLVMAttributeIndex)LLVMAttributeFunctionIndex ? NULL
                           : index == LLVMAttributeReturnIndex
                               ? &into->result
                               : attributes_edit_parameter(reader->module->arena, into, index - 1);
  for (unsigned i = 0; i < count; i++) {
    if (LLVMIsStringAttribute(attributes[i])) {
      check_string(reader, holder, attributes[i]);
      continue;
    }
    const char *text = attribute_text(reader, attributes[i]);
    bool understood = value ? read_value_attribute(reader, attributes[i], text, value)
                            : read_function_attribute(reader, text, into);
    if (!understood && !is_listed(harmless_attributes, text) && !is_implied(holder, text))
      refuse(reader, "the attribute %s", text);
  }
}

// The last parameter goes first, so that their records are allocated once.
CallAttributes read_llvm_attributes(LlvmReader *reader, LLVMValueRef holder, uint32_t count) {
  CallAttributes attributes = {0};
  for (uint32_t i = count; i > 0; i--)
    read_at_index(reader, holder, i, &attributes);
  read_at_index(reader, holder, LLVMAttributeReturnIndex, &attributes);
  read_at_index(reader, holder, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, &attributes);
  attributes.convention = LLVMIsAFunction(holder) ? LLVMGetFunctionCallConv(holder)
                                                  : LLVMGetInstructionCallConv(holder);
  return attributes;
}
