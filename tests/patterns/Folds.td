// Patterns of each form that is read. A name says what its verdict is, if that is not `proved`.
include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

defvar NoFlags = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;
def Product : NativeCodeCall<"mulIntegerAttrs($_builder, $0, $1, $2)">;
def Shared : NativeCodeCall<"mergeOverflowFlags($0, $1)">;
def Opposite : NativeCodeCall<"invertPredicate($0)">;
def OneType : Constraint<CPred<"$0.getType()==$1.getType()">>;
def OneValue : Constraint<CPred<"$0 == $1">>;
def IsEquality : Constraint<CPred<[{ $0.getValue() == arith::CmpIPredicate::eq ||
                                     $0.getValue() == arith::CmpIPredicate::ne }]>>;
def IsPowerOfTwo : Constraint<CPred<"isPowerOfTwo($0)">>;
def IsWide : Constraint<CPred<"isWide($0)">>;
def Logarithm : NativeCodeCall<"logarithmOf($_builder, $0)">;

def Products : Pat<
  (Arith_MulIOp:$whole (Arith_MulIOp $x, (ConstantLikeMatcher APIntAttr:$a), $_),
                       (ConstantLikeMatcher APIntAttr:$b), $_),
  (Arith_MulIOp $x, (Arith_ConstantOp (Product $whole, $a, $b)), NoFlags)>;

def WrongFlags : Pat<
  (Arith_MulIOp:$whole (Arith_MulIOp $x, (ConstantLikeMatcher APIntAttr:$a), $inner),
                       (ConstantLikeMatcher APIntAttr:$b), $outer),
  (Arith_MulIOp $x, (Arith_ConstantOp (Product $whole, $a, $b)), (Shared $inner, $outer))>;

def Negation : Pat<
  (Arith_XOrIOp (Arith_CmpIOp $how, $x, $y), (Arith_ConstantOp ConstantAttr<I1Attr, "1">)),
  (Arith_CmpIOp (Opposite $how), $x, $y)>;

def Equality : Pat<
  (Arith_CmpIOp $how, (Arith_ExtUIOp $x), (Arith_ExtUIOp $y)), (Arith_CmpIOp $how, $x, $y),
  [(IsEquality $how), (OneType $x, $y)]>;

def WrongOrder : Pat<
  (Arith_CmpIOp $how, (Arith_ExtUIOp $x), (Arith_ExtUIOp $y)), (Arith_CmpIOp $how, $x, $y),
  [(OneType $x, $y)]>;

def InvalidTypes : Pat<
  (Arith_OrIOp (Arith_ExtUIOp $x), (Arith_ExtUIOp $y)), (Arith_ExtUIOp (Arith_OrIOp $x, $y))>;

def InvalidIndex : Pat<
  (SelectOp $c, (Arith_ConstantOp $one), (Arith_SubIOp $x, $x, $_)), (Arith_ExtUIOp $c),
  [(Constraint<CPred<"*getIntOrSplatIntValue($0) == 1">> $one), (IsWide $x)]>;

def LowHalf : Pattern<
  (Arith_MulUIExtendedOp:$halves $x, $y), [(Arith_MulIOp $x, $y, NoFlags), (replaceWithValue $y)],
  [(HasNoUseOf:$halves__1)]>;

def WrongHighHalf : Pattern<
  (Arith_MulUIExtendedOp $x, $y), [(Arith_MulIOp $x, $y, NoFlags), (replaceWithValue $y)]>;

def Absorbs : Pat<
  (Arith_AndIOp (Arith_OrIOp:$either $x, $y), $again), (replaceWithValue $either),
  [(OneValue $either, $again)]>;

def Difference : Pat<
  (Arith_SubIOp (Arith_AddIOp I32:$x, $y, $_), $y, $_), (replaceWithValue $x)>;

def WrongEitherWay : Pat<
  (Arith_SubIOp (either $x, (Arith_OrIOp $x, $y)), $_), (replaceWithValue $y)>;

def Shift : Pat<
  (Arith_MulIOp $x, (ConstantLikeMatcher AnyAttr:$c), $_),
  (Arith_ShLIOp $x, (Arith_ConstantOp (Logarithm $c)), NoFlags), [(IsPowerOfTwo $c)]>;

def UnsupportedCode : Pat<
  (Arith_AddIOp $x, $y, $_), (replaceWithValue $x), [(Constraint<CPred<"isSmall($0)">> $y)]>;

def UnsupportedRounding : Pat<
  (Arith_TruncFOp (Arith_ExtFOp $x, $_), $rounding, $_), (replaceWithValue $x)>;
