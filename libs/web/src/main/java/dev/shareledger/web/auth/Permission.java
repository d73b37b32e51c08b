package dev.shareledger.web.auth;

import java.util.List;

/** Something that routes require, and the roles that have it. */
public enum Permission {
  MANAGE("change the inventory", Role.ADMIN),
  ALLOCATE("change claims or their templates", Role.ADMIN, Role.PLATFORM),
  READ("read objects", Role.ADMIN, Role.PLATFORM, Role.AUDITOR, Role.OPERATOR),
  NOMINATE("nominate nodes", Role.ADMIN, Role.NOMINATOR),
  READ_WAITING("read pods", Role.ADMIN, Role.PLATFORM, Role.AUDITOR, Role.OPERATOR, Role.NOMINATOR),
  AUDIT("read history, capacity or status", Role.ADMIN, Role.AUDITOR, Role.OPERATOR),
  OPERATE("freeze, fence, replay or recover", Role.ADMIN, Role.OPERATOR),
  REPORT("report for a node", Role.ADMIN, Role.NODE),
  FEED("feed a mirror", Role.ADMIN, Role.MIRROR);

  private final String action;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<Role> roles;

  Permission(String action, Role... roles) {
    this.action = action;
    this.roles = List.of(roles);
  }

  String action() {
    return action;
  }

  List<Role> roles() {
    return roles;
  }
}
