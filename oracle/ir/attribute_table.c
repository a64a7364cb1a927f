// LangRef: Parameter Attributes, Function Attributes and Metadata.
#include "oracle/ir/attribute_table.h"

#include <fnmatch.h>
#include <string.h>

#define FIELD(kind, record, type, member)                                                          \
  FIELD_##kind, record, offsetof(type, member), sizeof(__typeof__(((type *)0)->member))
#define VALUE(kind, member) FIELD(kind, RECORD_VALUE, ValueAttributes, member)
#define CALL(kind, member) FIELD(kind, RECORD_CALL, CallAttributes, member)
#define ALIASING(kind, member) FIELD(kind, RECORD_ALIASING, Aliasing, member)
#define VALUE_FLAG(bits) VALUE(FLAG, flags), (bits)
#define CALL_FLAG(bits) CALL(FLAG, flags), (bits)
#define CALL_PAIR(kind, first)                                                                     \
  FIELD_##kind, RECORD_CALL, offsetof(CallAttributes, first), 2 * sizeof(uint32_t)
#define RANGES VALUE(RANGES, range_count), .items = offsetof(ValueAttributes, ranges)
#define SCOPES(member) ALIASING(SCOPES, member.count), .items = offsetof(Aliasing, member.items)

static const char inlining[] = "steers inlining and other optimisations";
static const char machine_code[] = "steers the choice of machine code";
static const char instrumentation[] = "asks for, or rules out, checks and counters";
static const char lockstep[] = "speaks of threads that run in lockstep, which no verdict does";
static const char information[] = "describes the source or a profile";
static const char loop_hint[] = "steers the passes on loops";
static const char default_setting[] = "states the default";
#define IDLE(name, why) {name, ON_FUNCTION, FORCE_NONE, why}
#define IDLE_METADATA(name, why) {name, AT_ANY, FORCE_NONE, why}
#define IDLE_PROPERTY(name) {name, IN_LOOP, FORCE_NONE, loop_hint}

const AttributeRow attribute_rows[] = {
    {"noundef", ON_VALUE, FORCE_UNDEFINED, "the value is neither undef nor poison",
     VALUE_FLAG(VALUE_NOUNDEF)},
    {"nonnull", ON_VALUE, FORCE_POISON, "the pointer is not null", VALUE_FLAG(VALUE_NONNULL)},
    {"noalias", ON_VALUE, FORCE_UNDEFINED,
     "memory that is written and reached through it is reached no other way; a result is new",
     VALUE_FLAG(VALUE_NOALIAS)},
    {"captures", ON_PARAMETER, FORCE_UNDEFINED, "only these parts of the pointer outlive the call",
     VALUE(CAPTURES, uncaptured)},
    {"readnone", ON_PARAMETER, FORCE_UNDEFINED, "nothing is read or written through it",
     VALUE_FLAG(VALUE_NOREAD | VALUE_NOWRITE)},
    {"writeonly", ON_PARAMETER, FORCE_UNDEFINED, "nothing is read through it",
     VALUE_FLAG(VALUE_NOREAD)},
    {"readonly", ON_PARAMETER, FORCE_UNDEFINED, "nothing is written through it",
     VALUE_FLAG(VALUE_NOWRITE)},
    {"returned", ON_PARAMETER, FORCE_UNDEFINED, "the function returns this argument",
     VALUE_FLAG(VALUE_RETURNED)},
    {"nofree", ON_PARAMETER, FORCE_UNDEFINED, "nothing is freed through it",
     VALUE_FLAG(VALUE_NOFREE)},
    {"writable", ON_PARAMETER, FORCE_UNDEFINED, "its dereferenceable bytes may be written",
     VALUE_FLAG(VALUE_WRITABLE)},
    {"dead_on_unwind", ON_PARAMETER, FORCE_POISON, "its memory is not read after unwinding",
     VALUE_FLAG(VALUE_DEAD_ON_UNWIND)},
    {"dead_on_return", ON_PARAMETER, FORCE_POISON, "its memory is not read after the return",
     VALUE_FLAG(VALUE_DEAD_ON_RETURN)},
    {"initializes", ON_PARAMETER, FORCE_UNDEFINED,
     "these bytes are written before they are read, and before the return",
     VALUE(OFFSETS, initialised_count), .items = offsetof(ValueAttributes, initialised)},
    {"nofpclass", ON_VALUE, FORCE_POISON, "the float is in none of these classes",
     VALUE(FLOAT_CLASSES, nofpclass)},
    {"range", ON_VALUE, FORCE_POISON, "the integer lies in the range", RANGES},
    {"allocptr", ON_PARAMETER, FORCE_MEANING, "the allocator frees or resizes this",
     VALUE_FLAG(VALUE_ALLOCPTR)},
    {"allocalign", ON_PARAMETER, FORCE_POISON, "the allocator's result has this alignment",
     VALUE_FLAG(VALUE_ALLOCALIGN)},
    {"signext", ON_VALUE, FORCE_ABI, "it is passed sign-extended", VALUE_FLAG(VALUE_SIGNEXT)},
    {"zeroext", ON_VALUE, FORCE_ABI, "it is passed zero-extended", VALUE_FLAG(VALUE_ZEROEXT)},
    {"noext", ON_VALUE, FORCE_ABI, "it is passed unextended", VALUE_FLAG(VALUE_NOEXT)},
    {"inreg", ON_VALUE, FORCE_ABI, "it is passed in a register", VALUE_FLAG(VALUE_INREG)},
    {"nest", ON_PARAMETER, FORCE_ABI, "it is passed as the static chain", VALUE_FLAG(VALUE_NEST)},
    {"swiftself", ON_PARAMETER, FORCE_ABI, "it is passed as Swift's self",
     VALUE_FLAG(VALUE_SWIFTSELF)},
    {"swiftasync", ON_PARAMETER, FORCE_ABI, "it is passed as Swift's asynchronous context",
     VALUE_FLAG(VALUE_SWIFTASYNC)},
    {"alignstack", ON_VALUE, FORCE_ABI, "its slot on the stack has this alignment",
     VALUE(NUMBER, stack_align)},
    {"byval", ON_PARAMETER, FORCE_ABI, "the callee gets a copy of the memory", VALUE(TYPE, byval)},
    {"sret", ON_PARAMETER, FORCE_ABI, "it points to room for the result", VALUE(TYPE, sret)},
    {"byref", ON_PARAMETER, FORCE_ABI, "it points to an argument in memory", VALUE(TYPE, byref)},
    {"elementtype", ON_PARAMETER, FORCE_ABI, "assembly or an intrinsic accesses this type",
     VALUE(TYPE, element_type)},
    {"align", ON_VALUE, FORCE_POISON, "the pointer has this alignment", VALUE(NUMBER, align)},
    {"dereferenceable", ON_VALUE, FORCE_UNDEFINED, "so many bytes may be read",
     VALUE(NUMBER, dereferenceable)},
    {"dereferenceable_or_null", ON_VALUE, FORCE_UNDEFINED, "it is null, or dereferenceable",
     VALUE(NUMBER, dereferenceable_or_null)},

    {"noreturn", ON_FUNCTION, FORCE_UNDEFINED, "it does not return", CALL_FLAG(CALL_NORETURN)},
    {"willreturn", ON_FUNCTION, FORCE_UNDEFINED, "it returns or unwinds",
     CALL_FLAG(CALL_WILLRETURN)},
    {"nounwind", ON_FUNCTION, FORCE_UNDEFINED, "it does not unwind", CALL_FLAG(CALL_NOUNWIND)},
    {"nofree", ON_FUNCTION, FORCE_UNDEFINED, "it frees nothing that was allocated before",
     CALL_FLAG(CALL_NOFREE)},
    {"mustprogress", ON_FUNCTION, FORCE_UNDEFINED, "it ends, or keeps having effects",
     CALL_FLAG(CALL_MUSTPROGRESS)},
    {"speculatable", ON_FUNCTION, FORCE_UNDEFINED, "it has no effects, and is always defined",
     CALL_FLAG(CALL_SPECULATABLE)},
    {"norecurse", ON_FUNCTION, FORCE_UNDEFINED, "it is not called while it runs",
     CALL_FLAG(CALL_NORECURSE)},
    {"nosync", ON_FUNCTION, FORCE_UNDEFINED, "it does not synchronise with other threads",
     CALL_FLAG(CALL_NOSYNC)},
    {"nocallback", ON_FUNCTION, FORCE_UNDEFINED, "it calls nothing in the caller's module",
     CALL_FLAG(CALL_NOCALLBACK)},
    {"nocreateundeforpoison", ON_FUNCTION, FORCE_UNDEFINED,
     "defined arguments give a defined result", CALL_FLAG(CALL_NO_NEW_POISON)},
    {"null_pointer_is_valid", ON_FUNCTION, FORCE_MEANING, "memory may lie at address 0",
     CALL_FLAG(CALL_NULL_IS_VALID)},
    {"nobuiltin", ON_FUNCTION, FORCE_MEANING, "it is not the library's function of that name",
     CALL_FLAG(CALL_NOBUILTIN)},
    {"builtin", ON_FUNCTION, FORCE_MEANING, "this call overrides the callee's nobuiltin",
     CALL_FLAG(CALL_BUILTIN)},
    {"memory", ON_FUNCTION, FORCE_UNDEFINED, "it accesses memory only in these ways",
     CALL(MEMORY, bans)},
    {"vscale_range", ON_FUNCTION, FORCE_UNDEFINED, "vscale lies in the range",
     CALL_PAIR(VSCALE, vscale_min)},
    {"allockind", ON_FUNCTION, FORCE_MEANING, "it allocates, resizes or frees",
     CALL(ALLOCATION_KIND, allocator.kind)},
    {"allocsize", ON_FUNCTION, FORCE_UNDEFINED, "its result is null, or has so many bytes",
     CALL_PAIR(ALLOCATION_SIZE, allocator.size)},
    {"\"alloc-family\"", ON_FUNCTION, FORCE_MEANING, "which allocators work together",
     CALL(TEXT, allocator.family)},
    {"musttail", IN_HEADING, FORCE_ABI, "a tail call that must not grow the stack",
     CALL_FLAG(CALL_MUSTTAIL | CALL_TAIL)},
    {"tail", IN_HEADING, FORCE_UNDEFINED, "the callee does not access the caller's stack",
     CALL_FLAG(CALL_TAIL)},
    {"cc", IN_HEADING, FORCE_ABI, "the calling convention", CALL(CONVENTION, convention)},

    {"!range", AT_LOAD | AT_CALL, FORCE_POISON, "the integer lies in one of the ranges", RANGES},
    {"!nonnull", AT_LOAD, FORCE_POISON, "as nonnull", VALUE_FLAG(VALUE_NONNULL)},
    {"!noundef", AT_LOAD, FORCE_UNDEFINED, "as noundef", VALUE_FLAG(VALUE_NOUNDEF)},
    {"!align", AT_LOAD, FORCE_POISON, "as align", VALUE(NUMBER, align)},
    {"!dereferenceable", AT_LOAD, FORCE_UNDEFINED, "as dereferenceable",
     VALUE(NUMBER, dereferenceable)},
    {"!dereferenceable_or_null", AT_LOAD, FORCE_UNDEFINED, "as dereferenceable_or_null",
     VALUE(NUMBER, dereferenceable_or_null)},
    {"!invariant.load", AT_LOAD, FORCE_UNDEFINED, "the memory never changes",
     ALIASING(SWITCH, is_invariant)},
    {"!tbaa", AT_ACCESS, FORCE_UNDEFINED, "accesses of unrelated types do not touch this memory",
     ALIASING(TAG, tag)},
    {"!tbaa.struct", AT_ACCESS, FORCE_UNDEFINED, "as !tbaa, for each field of a copy",
     ALIASING(TAGGED_FIELDS, field_count), .items = offsetof(Aliasing, fields)},
    {"!alias.scope", AT_ACCESS, FORCE_UNDEFINED,
     "accesses that list these scopes in !noalias do not touch this memory", SCOPES(scopes)},
    {"!noalias", AT_ACCESS, FORCE_UNDEFINED, "accesses in these scopes do not touch this memory",
     SCOPES(noalias)},
    {"llvm.loop.mustprogress", IN_LOOP, FORCE_UNDEFINED, "the loop ends, or keeps having effects",
     CALL_FLAG(CALL_MUSTPROGRESS)},
    {"!callees", AT_CALL, FORCE_UNDEFINED, "the callee is one of these functions"},
    {"\"no-builtin*\"", ON_FUNCTION, FORCE_MEANING,
     "its calls of the library, or of the function named, are nobuiltin"},

    {"!llvm.loop", AT_ANY, FORCE_NONE, "only holds the properties of a loop", FIELD_LOOP},
    IDLE_PROPERTY("llvm.loop.align"),
    IDLE_PROPERTY("llvm.loop.disable_nonforced"),
    IDLE_PROPERTY("llvm.loop.distribute.*"),
    IDLE_PROPERTY("llvm.loop.estimated_trip_count"),
    IDLE_PROPERTY("llvm.loop.interleave.*"),
    IDLE_PROPERTY("llvm.loop.isvectorized"),
    IDLE_PROPERTY("llvm.loop.licm_versioning.*"),
    IDLE_PROPERTY("llvm.loop.peeled.*"),
    IDLE_PROPERTY("llvm.loop.pipeline.*"),
    IDLE_PROPERTY("llvm.loop.unroll*"),
    IDLE_PROPERTY("llvm.loop.unswitch.*"),
    IDLE_PROPERTY("llvm.loop.vectorize.*"),
    IDLE_PROPERTY("llvm.licm.disable"),

    {"immarg", ON_PARAMETER, FORCE_NONE, "only binds LLVM's verifier"},
    IDLE("alwaysinline", inlining),
    IDLE("cold", inlining),
    IDLE("hot", inlining),
    IDLE("inlinehint", inlining),
    IDLE("minsize", inlining),
    IDLE("noinline", inlining),
    IDLE("nomerge", inlining),
    IDLE("optdebug", inlining),
    IDLE("optforfuzzing", inlining),
    IDLE("optnone", inlining),
    IDLE("optsize", inlining),
    IDLE("\"disable-tail-calls\"", inlining),
    IDLE("\"no-trapping-math\"", default_setting),
    IDLE("\"denormal-fp-math*\"=\"ieee\"", default_setting),
    IDLE("\"denormal-fp-math*\"=\"ieee,ieee\"", default_setting),
    IDLE("\"*\"=\"false\"", default_setting),
    IDLE("\"alloc-variant-zeroed\"", "names another allocator, which has attributes of its own"),
    IDLE("convergent", lockstep),
    IDLE("nodivergencesource", lockstep),
    IDLE("noduplicate", lockstep),
    IDLE("\"uniform-work-group-size\"", lockstep),
    IDLE("alignstack", machine_code),
    IDLE("fn_ret_thunk_extern", machine_code),
    IDLE("hybrid_patchable", machine_code),
    IDLE("jumptable", machine_code),
    IDLE("nocf_check", machine_code),
    IDLE("noimplicitfloat", machine_code),
    IDLE("nonlazybind", machine_code),
    IDLE("noredzone", machine_code),
    IDLE("uwtable", machine_code),
    IDLE("\"branch-target-enforcement\"", machine_code),
    IDLE("\"frame-pointer\"", machine_code),
    IDLE("\"min-legal-vector-width\"", machine_code),
    IDLE("\"no-frame-pointer-elim*\"", machine_code),
    IDLE("\"no-jump-tables\"", machine_code),
    IDLE("\"patchable-function*\"", machine_code),
    IDLE("\"prefer-vector-width\"", machine_code),
    IDLE("\"probe-stack\"", machine_code),
    IDLE("\"sign-return-address*\"", machine_code),
    IDLE("\"stack-probe-size\"", machine_code),
    IDLE("\"stackrealign\"", machine_code),
    IDLE("\"target-cpu\"", machine_code),
    IDLE("\"target-features\"", machine_code),
    IDLE("\"tune-cpu\"", machine_code),
    IDLE("\"zero-call-used-regs\"", machine_code),
    IDLE("disable_sanitizer_instrumentation", instrumentation),
    IDLE("noprofile", instrumentation),
    IDLE("nosanitize_*", instrumentation),
    IDLE("safestack", instrumentation),
    IDLE("sanitize_*", instrumentation),
    IDLE("shadowcallstack", instrumentation),
    IDLE("skipprofile", instrumentation),
    IDLE("speculative_load_hardening", instrumentation),
    IDLE("ssp*", instrumentation),
    IDLE("\"stack-protector*\"", instrumentation),
    IDLE("\"dontcall-*\"", information),
    IDLE("\"no-inline-line-tables\"", information),
    IDLE("\"profile-sample-accurate\"", information),
    IDLE("\"use-sample-profile\"", information),
    IDLE("\"warn-stack-size\"", information),
    IDLE_METADATA("!DIAssignID", information),
    IDLE_METADATA("!alloc_token", information),
    IDLE_METADATA("!annotation", information),
    IDLE_METADATA("!callee_type", information),
    IDLE_METADATA("!callsite", information),
    IDLE_METADATA("!dbg", information),
    IDLE_METADATA("!irr_loop", information),
    IDLE_METADATA("!memprof", information),
    IDLE_METADATA("!prof", information),
    IDLE_METADATA("!type", information),
    IDLE_METADATA("!vcall_visibility", information),
    IDLE_METADATA("!inline_history", inlining),
    IDLE_METADATA("!associated", machine_code),
    IDLE_METADATA("!exclude", machine_code),
    IDLE_METADATA("!make.implicit", machine_code),
    IDLE_METADATA("!nontemporal", machine_code),
    IDLE_METADATA("!section_prefix", machine_code),
    IDLE_METADATA("!unpredictable", machine_code),
    IDLE_METADATA("!func_sanitize", instrumentation),
    IDLE_METADATA("!kcfi_type", instrumentation),
    IDLE_METADATA("!nosanitize", instrumentation),
    IDLE_METADATA("!pcsections", instrumentation),
    {0},
};

// The row of a string attribute need not name its value.
static bool matches(const char *pattern, const char *name) {
  if (*pattern != *name)
    return false;
  if (*name != '"' || strchr(pattern, '='))
    return fnmatch(pattern, name, 0) == 0;
  size_t stem = strcspn(pattern + 1, "*\"") + 1;
  return strncmp(pattern, name, stem + (pattern[stem] == '"')) == 0;
}

const AttributeRow *attribute_row(const char *name, Place place) {
  for (const AttributeRow *row = attribute_rows; row->name; row++)
    if (row->places & place && matches(row->name, name))
      return row;
  return NULL;
}

bool attribute_is_set(const AttributeRow *row, const void *record) {
  static const char zeros[sizeof(uint64_t)];
  if (row->kind == FIELD_FLAG)
    return (ATTRIBUTE_FIELD(uint32_t, row, record) & row->bits) == row->bits;
  return memcmp(&ATTRIBUTE_FIELD(char, row, record), zeros, row->size) != 0;
}

void attribute_clear(const AttributeRow *row, void *record) {
  if (row->kind == FIELD_FLAG)
    ATTRIBUTE_FIELD(uint32_t, row, record) &= ~row->bits;
  else
    memset(&ATTRIBUTE_FIELD(char, row, record), 0, row->size);
}

const AttributeRow *attribute_take(Record kind, void *record, uint32_t places) {
  EACH_STORED_ATTRIBUTE (row)
    if (row->record == kind && row->places & places && attribute_is_set(row, record)) {
      attribute_clear(row, record);
      return row;
    }
  return NULL;
}

const FlagSpelling capture_components[] = {
    {"address", CAPTURE_NULLNESS | CAPTURE_ADDRESS},
    {"address_is_null", CAPTURE_NULLNESS},
    {"provenance", CAPTURE_PROVENANCE},
    {"read_provenance", CAPTURE_READING},
    {"none", 0},
    {0},
};

const FlagSpelling allocation_kinds[] = {
    {"alloc", ALLOCATION_MAKES},
    {"realloc", ALLOCATION_RESIZES},
    {"free", ALLOCATION_FREES},
    {"uninitialized", ALLOCATION_UNINITIALISED},
    {"zeroed", ALLOCATION_ZEROED},
    {"aligned", ALLOCATION_ALIGNED},
    {0},
};

const FlagSpelling memory_locations[] = {
    {"argmem", NO_ARGUMENT_READ},     {"inaccessiblemem", NO_INACCESSIBLE_READ},
    {"errnomem", NO_ERRNO_READ},      {"target_mem0", NO_TARGET0_READ},
    {"target_mem1", NO_TARGET1_READ}, {0},
};

const FlagSpelling memory_accesses[] = {
    {"readwrite", 0}, {"write", 1}, {"read", 2}, {"none", 3}, {0},
};

const FlagSpelling *flag_spelled(const FlagSpelling *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0)
    list++;
  return list->name ? list : NULL;
}
