#include "tests/referee/body.h"

enum { BYTE_FIELD = 3, WORD_FIELD, NEXT_FIELD };

// The tags are those of shared_declarations().
static const struct {
  uint32_t offset, bits, tag;
} fields[] = {{0, 32, 10}, {4, 16, 11}, {6, 16, 12}, {0, 8, 14}, {0, 64, 14}, {8, 64, 13}};

void add_number(Body *body, const char *name) {
  LIST_PUSH(body->writer->arena, body->numbers, (Value){name, .statement = body->statement});
}

void add_pointer(Body *body, const char *name, Rights rights) {
  LIST_PUSH(body->writer->arena, body->pointers, (Value){name, rights, body->statement});
}

static void observe(Body *body, const char *name) {
  add_number(body, name);
  LIST_PUSH(body->writer->arena, body->observed, name);
}

static Value use(Body *body, Value value) {
  body->uses_previous |= value.statement + 1 == body->statement;
  return value;
}

const char *pick_number(Body *body) {
  Writer *w = body->writer;
  const char *name = chance(w, 35)
                         ? arena_format(w->arena, "%u", below(w, 100))
                         : use(body, body->numbers.items[below(w, body->numbers.count)]).name;
  if (is_edited(w, EDIT_OTHER_NUMBER))
    return body->numbers.items[random_below(&w->damage, body->numbers.count)].name;
  return name;
}

// The later of two draws, since what was made last is the least plain.
static Value draw_pointer(const Body *body, Random *random, Rights needed) {
  for (;;) {
    uint32_t one = random_below(random, body->pointers.count);
    uint32_t other = random_below(random, body->pointers.count);
    Value pointer = body->pointers.items[MAX(one, other)];
    if ((pointer.rights & needed) == needed)
      return pointer;
  }
}

Value pick_pointer(Body *body, Rights needed) {
  Writer *w = body->writer;
  Value pointer = use(body, draw_pointer(body, &w->random, needed));
  if (is_edited(w, EDIT_OTHER_POINTER))
    pointer.name = draw_pointer(body, &w->damage, pointer.rights).name;
  return pointer;
}

static const char *at_offset(Body *body, const char *cell, uint32_t offset) {
  static const char *const flags[] = {"", " inbounds", " inbounds nuw"};
  if (!offset)
    return cell;
  return compute(body->writer, "getelementptr%s i8, ptr %s, i64 %u", PICK(body->writer, flags),
                 cell, offset);
}

const char *next_field(Body *body, const char *cell) {
  return at_offset(body, cell, fields[NEXT_FIELD].offset);
}

static const char *field_address(Body *body, Access access) {
  Writer *w = body->writer;
  if (access.field != BYTE_FIELD)
    return at_offset(body, access.cell.name, fields[access.field].offset);
  if (chance(w, 50))
    return at_offset(body, access.cell.name, below(w, 8));
  const char *index = compute(w, "and i32 %s, 7", pick_number(body));
  return compute(w, "getelementptr inbounds i8, ptr %s, i32 %s", access.cell.name, index);
}

static const char *access_suffix(Body *body, uint32_t field) {
  enum { FLOAT_TAG = 15 };
  Writer *w = body->writer;
  const char *align = arena_format(w->arena, ", align %u", fields[field].bits / 8);
  if (!body->has_tbaa)
    return align;
  return arena_format(w->arena, "%s, !tbaa !%u", align,
                      is_edited(w, EDIT_PROMISE_INSIDE) ? FLOAT_TAG : fields[field].tag);
}

static const char *volatility(Body *body) {
  return !body->is_closed && chance(body->writer, 2) ? " volatile" : "";
}

// Half of the accesses return to a place that was used before.
static Access pick_access(Body *body, Rights needed) {
  Writer *w = body->writer;
  if (body->accesses.count && chance(w, 50)) {
    Access earlier = body->accesses.items[below(w, body->accesses.count)];
    use(body, earlier.cell);
    if ((earlier.cell.rights & needed) == needed)
      return earlier;
  }
  uint32_t field = chance(w, 70) ? body->usual_field : below(w, NEXT_FIELD);
  return (Access){pick_pointer(body, needed), .field = field};
}

static void write_load(Body *body) {
  Writer *w = body->writer;
  Access access = pick_access(body, 0);
  uint32_t bits = fields[access.field].bits;
  const char *address = field_address(body, access);
  const char *kind = volatility(body);
  const char *suffix = access_suffix(body, access.field);
  const char *value = compute(w, "load%s i%u, ptr %s%s%s", kind, bits, address, suffix,
                              chance(w, 30) ? ", !noundef !{}" : "");
  if (bits == 64) {
    const char *middle = compute(w, "lshr i64 %s, %u", value, 8 * below(w, 5));
    value = compute(w, "trunc i64 %s to i32", middle);
  } else if (bits < 32) {
    value = compute(w, "zext i%u %s to i32", bits, value);
  }
  if (access.held.name && is_edited(w, EDIT_STALE_LOAD))
    value = bits < 32 ? compute(w, "and i32 %s, %u", access.held.name, (1U << bits) - 1)
                      : access.held.name;
  observe(body, value);
  access.held.name = value;
  LIST_PUSH(w->arena, body->accesses, access);
}

static void write_store(Body *body) {
  Writer *w = body->writer;
  Access access = pick_access(body, MAY_WRITE);
  uint32_t bits = fields[access.field].bits;
  const char *address = field_address(body, access);
  const char *value = access.held.name = pick_number(body);
  if (bits != 32)
    value = compute(w, "%s i32 %s to i%u", bits < 32 ? "trunc" : "sext", value, bits);
  const char *kind = volatility(body);
  const char *suffix = access_suffix(body, access.field);
  // Or else LLVM 22 may lose the store, as in corpus/found/merged-volatile-store.
  if (*kind)
    compute(w, "load volatile i%u, ptr %s, align 1", bits, address);
  if (!is_edited(w, EDIT_DROP))
    emit(w, "store%s i%u %s, ptr %s%s", kind, bits, value, address, suffix);
  LIST_PUSH(w->arena, body->accesses, access);
}

static void write_variable_access(Body *body) {
  Writer *w = body->writer;
  if (!body->variables.count) {
    write_load(body);
    return;
  }
  const char *variable = body->variables.items[below(w, body->variables.count)];
  if (chance(w, 60)) {
    observe(body, compute(w, "load i32, ptr %s", variable));
    return;
  }
  const char *value = pick_number(body);
  if (!is_edited(w, EDIT_DROP))
    emit(w, "store i32 %s, ptr %s", value, variable);
}

static void write_pointer_load(Body *body) {
  static const char *const promises[] = {"", "", ", !nonnull !{}, !noundef !{}",
                                         ", !align !{i64 8}"};
  Writer *w = body->writer;
  const char *address = next_field(body, pick_pointer(body, 0).name);
  const char *suffix = access_suffix(body, NEXT_FIELD);
  if (chance(w, 10)) {
    const char *bits = compute(w, "load i64, ptr %s, align 8", address);
    add_pointer(body, compute(w, "inttoptr i64 %s to ptr", bits), ALL_RIGHTS);
    return;
  }
  add_pointer(body, compute(w, "load ptr, ptr %s%s%s", address, suffix, PICK(w, promises)),
              ALL_RIGHTS);
}

static void write_pointer_store(Body *body) {
  const char *pointer = pick_pointer(body, ALL_RIGHTS).name;
  const char *address = next_field(body, pick_pointer(body, MAY_WRITE).name);
  const char *suffix = access_suffix(body, NEXT_FIELD);
  if (!is_edited(body->writer, EDIT_DROP))
    emit(body->writer, "store ptr %s, ptr %s%s", pointer, address, suffix);
}

static void write_round_trip(Body *body) {
  Writer *w = body->writer;
  const char *pointer = pick_pointer(body, ALL_RIGHTS).name;
  uint32_t offset = chance(w, 40) ? 4 : 0;
  const char *bits = compute(w, "ptrtoint ptr %s to i64", at_offset(body, pointer, offset));
  if (offset)
    bits = chance(w, 50) ? compute(w, "sub i64 %s, 4", bits) : compute(w, "and i64 %s, -8", bits);
  add_pointer(body, compute(w, "inttoptr i64 %s to ptr", bits), ALL_RIGHTS);
}

static const char *write_condition(Body *body) {
  static const char *const predicates[] = {"ult", "slt", "eq", "ugt"};
  Writer *w = body->writer;
  bool compares_pointers = chance(w, 25);
  const char *left = compares_pointers ? pick_pointer(body, ALL_RIGHTS).name : pick_number(body);
  const char *right = compares_pointers ? pick_pointer(body, ALL_RIGHTS).name : pick_number(body);
  // Or else LLVM 22 puts the global in the other's place, as in corpus/found/equal-pointer-noalias.
  if (compares_pointers && body->has_noalias && (*left == '@' || *right == '@'))
    left = right;
  const char *condition = compares_pointers
                              ? compute(w, "icmp eq ptr %s, %s", left, right)
                              : compute(w, "icmp %s i32 %s, %s", PICK(w, predicates), left, right);
  if (is_edited(w, EDIT_CONDITION))
    return random_chance(&w->damage, 50) ? "true" : "false";
  return condition;
}

static void write_pointer_choice(Body *body) {
  Writer *w = body->writer;
  if (!body->is_closed && chance(w, 30)) {
    const char *index = compute(w, "and i32 %s, 1", pick_number(body));
    add_pointer(body, compute(w, "getelementptr inbounds %%cell, ptr @outside, i32 %s", index),
                ALL_RIGHTS);
    return;
  }
  const char *condition = write_condition(body);
  Value one = pick_pointer(body, 0);
  Value other = pick_pointer(body, 0);
  add_pointer(body, compute(w, "select i1 %s, ptr %s, ptr %s", condition, one.name, other.name),
              one.rights & other.rights);
}

static void write_arithmetic(Body *body) {
  static const char *const operations[] = {"add", "sub", "xor", "and", "or"};
  Writer *w = body->writer;
  if (chance(w, 30)) {
    observe(body, compute(w, "zext i1 %s to i32", write_condition(body)));
    return;
  }
  const char *left = pick_number(body);
  const char *right = pick_number(body);
  add_number(body, compute(w, "%s i32 %s, %s", PICK(w, operations), left, right));
}

// Whole cells are equal or apart, as memcpy demands. Parts stay within the eight bytes of data.
static void write_bulk(Body *body) {
  Writer *w = body->writer;
  enum { WHOLE, MOVE, SET } kind = below(w, 3);
  const char *to = pick_pointer(body, MAY_WRITE).name;
  const char *from = pick_pointer(body, 0).name;
  // LLVM makes a copy of 2, 4 or 8 bytes an integer load, which is disputed and would say nothing.
  static const uint32_t lengths[] = {3, 5, 6, 7};
  uint32_t most = kind == WHOLE ? sizeof(Cell) : kind == MOVE ? PICK(w, lengths) : 2 + below(w, 7);
  if (kind != WHOLE)
    to = at_offset(body, to, below(w, 9 - most));
  if (kind == MOVE)
    from = at_offset(body, from, below(w, 9 - most));
  bool varies = kind != WHOLE && chance(w, 20);
  if (is_edited(w, EDIT_LENGTH))
    most = kind == WHOLE ? 8 : most - 1;
  const char *length = arena_format(w->arena, "%u", most);
  if (varies)
    length =
        compute(w, "zext i32 %s to i64", compute(w, "and i32 %s, %u", pick_number(body), most));
  const char *byte = kind == SET ? compute(w, "trunc i32 %s to i8", pick_number(body)) : NULL;
  if (is_edited(w, EDIT_DROP))
    return;
  if (byte)
    emit(w, "call void @llvm.memset.p0.i64(ptr %s, i8 %s, i64 %s, i1 false)", to, byte, length);
  else
    emit(w, "call void @llvm.mem%s.p0.p0.i64(ptr %s, ptr %s, i64 %s, i1 false)",
         kind == WHOLE ? "cpy" : "move", to, from, length);
}

static void write_helper_call(Body *body) {
  Writer *w = body->writer;
  Helper helper = body->helper;
  const char *one = pick_pointer(body, ALL_RIGHTS).name;
  const char *other = pick_pointer(body, ALL_RIGHTS).name;
  const char *number = pick_number(body);
  const char *result =
      compute(w, "call %s %s(ptr %s, ptr%s %s, i32 %s)", helper.returns_pointer ? "ptr" : "i32",
              helper.name, one, helper.takes_copy ? " byval(%cell) align 8" : "", other, number);
  if (helper.returns_pointer)
    add_pointer(body, result, ALL_RIGHTS);
  else
    observe(body, result);
}

static const char *hidden_argument(Body *body, char letter) {
  Writer *w = body->writer;
  if (letter == 'n')
    return arena_format(w->arena, "i32 %s", pick_number(body));
  if (letter == 'b')
    return arena_format(w->arena, "i8 %s %s", is_edited(w, EDIT_EXTENSION) ? "zeroext" : "signext",
                        compute(w, "trunc i32 %s to i8", pick_number(body)));
  const char *pointer = pick_pointer(body, letter == 'r'   ? 0
                                           : letter == 'w' ? MAY_WRITE
                                                           : ALL_RIGHTS)
                            .name;
  if (letter == 'a')
    return arena_format(w->arena, "i64 %s", compute(w, "ptrtoint ptr %s to i64", pointer));
  static const char *const promises[] = {"captures(none)", "readonly", "captures(address)"};
  const char *attribute = chance(w, 30) ? "noundef nonnull" : "";
  if (letter == 'p' && is_edited(w, EDIT_PROMISE_INSIDE))
    attribute = RANDOM_PICK(&w->damage, promises);
  return arena_format(w->arena, "ptr %s %s", attribute, pointer);
}

static void write_hidden_call(Body *body) {
  static const char *const promises[] = {"memory(read)", "memory(argmem: readwrite)",
                                         "memory(inaccessiblemem: readwrite)", "memory(none)"};
  Writer *w = body->writer;
  const Callee *callee = &callees[below(w, callee_count)];
  const char *arguments = "";
  for (const char *letter = callee->signature + 1; *letter; letter++)
    arguments = arena_format(w->arena, "%s%s%s", arguments, *arguments ? ", " : "",
                             hidden_argument(body, *letter));
  bool promises_more = is_edited(w, EDIT_PROMISE_INSIDE);
  bool is_tail = promises_more && random_chance(&w->damage, 25);
  char result = callee->signature[0];
  const char *call = arena_format(
      w->arena, "%scall %s @%s(%s) %s", is_tail ? "tail " : "", letter_type(result), callee->name,
      arguments, promises_more && !is_tail ? RANDOM_PICK(&w->damage, promises) : "");
  if (result == 'n')
    observe(body, compute(w, "%s", call));
  else if (result == 'p')
    add_pointer(body, compute(w, "%s", call), ALL_RIGHTS);
  else if (result == 'a')
    add_pointer(body, compute(w, "inttoptr i64 %s to ptr", compute(w, "%s", call)), ALL_RIGHTS);
  else if (!is_edited(w, EDIT_DROP))
    emit(w, "%s", call);
}

static void write_call(Body *body) {
  if (body->helper.name && (body->is_closed || chance(body->writer, 50)))
    write_helper_call(body);
  else if (body->is_closed)
    write_store(body);
  else
    write_hidden_call(body);
}

void write_statement(Body *body) {
  static void (*const kinds[])(Body *) = {
      write_load,         write_load,          write_load,       write_store,
      write_store,        write_store,         write_call,       write_call,
      write_call,         write_call,          write_bulk,       write_variable_access,
      write_pointer_load, write_pointer_store, write_round_trip, write_pointer_choice,
      write_arithmetic,
  };
  PICK(body->writer, kinds)(body);
}

// Returns a number and a pointer of the block, whose other values then go out of scope.
static Access write_block(Body *body) {
  Body outer = *body;
  for (uint32_t i = 1 + below(body->writer, 2); i > 0; i--)
    write_statement(body);
  Access last = {use(body, LIST_LAST(body->pointers)), use(body, LIST_LAST(body->numbers))};
  body->numbers.count = outer.numbers.count;
  body->pointers.count = outer.pointers.count;
  body->accesses.count = outer.accesses.count;
  body->observed.count = outer.observed.count;
  return last;
}

static void write_branch(Body *body) {
  Writer *w = body->writer;
  uint32_t n = w->names++;
  emit(w, "br i1 %s, label %%then%u, label %%else%u\nthen%u:", write_condition(body), n, n, n);
  Access then = write_block(body);
  emit(w, "br label %%join%u\nelse%u:", n, n);
  Access otherwise =
      chance(w, 50) ? write_block(body) : (Access){use(body, LIST_LAST(body->pointers)), {"0"}};
  emit(w, "br label %%join%u\njoin%u:", n, n);
  observe(body, compute(w, "phi i32 [%s, %%then%u], [%s, %%else%u]", then.held.name, n,
                        otherwise.held.name, n));
  if (strcmp(then.cell.name, otherwise.cell.name) != 0)
    add_pointer(body,
                compute(w, "phi ptr [%s, %%then%u], [%s, %%else%u]", then.cell.name, n,
                        otherwise.cell.name, n),
                then.cell.rights & otherwise.cell.rights);
}

static void write_short_loop(Body *body) {
  Writer *w = body->writer;
  uint32_t n = w->names++;
  emit(w, "br label %%before%u\nbefore%u:\nbr label %%loop%u\nloop%u:", n, n, n, n);
  add_number(body, compute(w, "phi i32 [0, %%before%u], [%%next%u, %%loop%u]", n, n, n));
  const char *trip = LIST_LAST(body->numbers).name;
  Access last = write_block(body);
  uint32_t trips = 2 + below(w, 2);
  emit(w, "%%next%u = add nuw i32 %s, 1", n, trip);
  const char *goes_on =
      compute(w, "icmp ult i32 %%next%u, %u", n, is_edited(w, EDIT_LENGTH) ? trips - 1 : trips);
  emit(w, "br i1 %s, label %%loop%u, label %%after%u\nafter%u:", goes_on, n, n, n);
  observe(body, last.held.name);
}

void write_statements(Body *body, uint32_t count) {
  Writer *w = body->writer;
  for (uint32_t i = 0, previous = 0; i < count; i++) {
    uint32_t start = w->lines.count;
    body->statement++;
    body->uses_previous = false;
    uint32_t kind = below(w, 100);
    (kind < 10 ? write_branch : kind < 12 ? write_short_loop : write_statement)(body);
    if (i && !body->uses_previous && is_edited(w, EDIT_SWAP))
      swap_lines(w, previous, start);
    previous = start;
  }
}

const char *combine_observed(Body *body) {
  static const char *const operations[] = {"add", "sub", "xor"};
  write_load(body);
  const char *result = body->observed.items[0];
  for (uint32_t i = 1; i < body->observed.count; i++)
    result = compute(body->writer, "%s i32 %s, %s", PICK(body->writer, operations), result,
                     body->observed.items[i]);
  return result;
}
