package dev.shareledger.devserver.faults;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection on which the statement that commits a batch can go wrong. */
public final class Sabotage {
  /** What becomes of one commit. */
  public enum Fate {
    COMMITTED,
    FAILED,
    /** It commits, and its caller is told that it failed. */
    UNHEARD,
    /** Its caller is told that it has committed, and it never does: an answer before commit. */
    FEIGNED
  }

  private Sabotage() {}

  public static Connection of(Connection real, Supplier<Fate> fates) {
    return proxy(
        Connection.class,
        (unused, method, arguments) -> {
          Object result = call(real, method, arguments);
          boolean appends =
              result instanceof PreparedStatement
                  && String.valueOf(arguments[0]).contains("insert into ledger.events");
          return !appends
              ? result
              : proxy(
                  PreparedStatement.class,
                  (also, step, values) ->
                      step.getName().equals("executeQuery")
                          ? execute(real, (PreparedStatement) requireNonNull(result), fates.get())
                          : call(requireNonNull(result), step, values));
        });
  }

  private static ResultSet execute(Connection connection, PreparedStatement append, Fate fate)
      throws SQLException {
    if (fate == Fate.FEIGNED) {
      connection.setAutoCommit(false);
      try {
        return append.executeQuery();
      } finally {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
    ResultSet result = fate == Fate.FAILED ? null : append.executeQuery();
    if (result == null || fate == Fate.UNHEARD) {
      throw new SQLException("the connection was cut on purpose", "08006");
    }
    return result;
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Sabotage.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static @Nullable Object call(Object target, Method method, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
