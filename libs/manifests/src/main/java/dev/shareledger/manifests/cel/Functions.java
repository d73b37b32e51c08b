package dev.shareledger.manifests.cel;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Collects functions, so that each is declared to the compiler and bound in the runtime in one
 * line. A body reports bad arguments with {@link IllegalArgumentException}.
 */
@SuppressWarnings("Immutable") // CEL wants bodies without state; java.util.function cannot say so.
final class Functions {
  private final Map<String, List<CelOverloadDecl>> overloads = new LinkedHashMap<>();
  private final List<CelFunctionBinding> bindings = new ArrayList<>();

  /** A function without arguments. */
  <R> void constant(String name, Type<R> result, R value) {
    add(name, false, result, List.of(), args -> value);
  }

  <R, A> void global(String name, Type<R> result, Type<A> only, Function<A, R> body) {
    add(name, false, result, List.of(only), args -> body.apply(only.java().cast(args[0])));
  }

  <R, A, B> void global(
      String name, Type<R> result, Type<A> first, Type<B> second, BiFunction<A, B, R> body) {
    add(
        name,
        false,
        result,
        List.of(first, second),
        args -> body.apply(first.java().cast(args[0]), second.java().cast(args[1])));
  }

  <R, A> void method(String name, Type<R> result, Type<A> receiver, Function<A, R> body) {
    add(name, true, result, List.of(receiver), args -> body.apply(receiver.java().cast(args[0])));
  }

  <R, A, B> void method(
      String name, Type<R> result, Type<A> receiver, Type<B> argument, BiFunction<A, B, R> body) {
    add(
        name,
        true,
        result,
        List.of(receiver, argument),
        args -> body.apply(receiver.java().cast(args[0]), argument.java().cast(args[1])));
  }

  void method(String name, Type<?> result, List<Type<?>> operands, CelFunctionOverload body) {
    add(name, true, result, operands, body);
  }

  /** Kubernetes orders its own types with methods, not operators. */
  <T extends Comparable<T>> void ordering(Type<T> type) {
    method("compareTo", Type.INT, type, type, (a, b) -> (long) Integer.signum(a.compareTo(b)));
    method("isGreaterThan", Type.BOOL, type, type, (a, b) -> a.compareTo(b) > 0);
    method("isLessThan", Type.BOOL, type, type, (a, b) -> a.compareTo(b) < 0);
  }

  /** Adds a function that reads text, and one that tells whether it could. */
  <T> void parser(String name, String testName, Type<T> type, Function<String, T> parse) {
    global(name, type, Type.STRING, parse);
    global(testName, Type.BOOL, Type.STRING, text -> parses(text, parse));
  }

  static boolean parses(String text, Function<String, ?> parse) {
    try {
      return parse.apply(text) != null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private void add(
      String name,
      boolean method,
      Type<?> result,
      List<Type<?>> operands,
      CelFunctionOverload body) {
    String id =
        name
            + operands.stream()
                .map(type -> "_" + CelTypes.format(type.cel()))
                .collect(Collectors.joining());
    List<CelType> types = operands.stream().<CelType>map(Type::cel).toList();
    overloads
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add(
            method
                ? CelOverloadDecl.newMemberOverload(id, result.cel(), types)
                : CelOverloadDecl.newGlobalOverload(id, result.cel(), types));
    bindings.add(
        CelFunctionBinding.from(id, operands.stream().<Class<?>>map(Type::java).toList(), body));
  }

  List<CelFunctionDecl> declarations() {
    return overloads.entrySet().stream()
        .map(each -> CelFunctionDecl.newFunctionDeclaration(each.getKey(), each.getValue()))
        .toList();
  }

  List<CelFunctionBinding> bindings() {
    return bindings;
  }
}
