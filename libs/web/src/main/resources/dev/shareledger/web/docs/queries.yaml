# History: events, shares and what changed.
paths:
  /v1/audit/clusters/{cluster}/events:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listEvents
      tags: [Audit]
      summary: List events, oldest first
      description: >-
        An event must match every filter. A caller that is limited to some namespaces gets their events only,
        and none about nodes, classes or slices. A page also ends at about 8 MiB.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/pod"
      - $ref: "#/components/parameters/eventType"
      - $ref: "#/components/parameters/after"
      - name: order
        in: query
        schema: {type: string, enum: [oldest, newest], default: oldest}
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: &problems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: Events, exactly as they are stored.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Event"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

  /v1/audit/clusters/{cluster}/events/stream:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: streamEvents
      tags: [Audit]
      summary: Follow events as they happen
      description: >-
        Server-sent events: the same as `/events` lists, and then new ones. A message's `id` is its position and
        its `data` the event. A comment comes every 5 seconds. A last message of the type `end` has a `reason`:
        `Finished`, `TokenExpired`, `Unavailable`, `LogDamaged` or `OriginChanged`. A client that reads nothing for
        15 seconds is dropped. A caller may have 50 streams open, and a replica 500.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      x-example-query: {follow: "false"}
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/pod"
      - $ref: "#/components/parameters/eventType"
      - $ref: "#/components/parameters/after"
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - name: follow
        in: query
        description: With `false`, the stream ends at the view's newest event. Use that on this page.
        schema: {type: boolean, default: true}
        example: false
        x-example-values: ["false"]
      - name: Last-Event-ID
        in: header
        description: The last `id` that was received. It takes the place of `after` and `from`.
        schema: {type: integer, minimum: -1}
      responses:
        <<: *problems
        "200":
          description: The stream.
          headers: *position
          content:
            text/event-stream:
              schema: {type: string}

  /v1/audit/clusters/{cluster}/diff:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: diff
      tags: [Audit]
      summary: List what differs between two moments
      description: >-
        Devices, sets of counters, taint rules, claim templates and quotas that were added, removed or changed, then shares
        that were lost, resized or gained. What came and went in between is left out, and so are the kinds that a filter does
        not apply to. A caller that is limited to some namespaces gets only their templates, quotas and shares.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - name: from
        in: query
        description: The earlier moment, written as for `at`. By default, before the first event.
        schema: {type: string, format: typed-time}
      - name: fromPosition
        in: query
        description: Or the moment just after this event.
        schema: {type: integer, minimum: 0}
      - name: to
        in: query
        description: The later moment, written as for `at`. By default, the view's newest event.
        schema: {type: string, format: typed-time}
      - name: toPosition
        in: query
        description: Or the moment just after this event.
        schema: {type: integer, minimum: 0}
      - name: kind
        in: query
        description: Only this kind of change.
        schema: {type: string, enum: &changeKinds [Device, CounterSet, DeviceTaintRule, ResourceClaimTemplate, ResourceQuota, Share, Plugin]}
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/pod"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: The changes. Every page is about the same two positions.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [fromPosition, toPosition, items, next]
                properties:
                  fromPosition: {type: integer, minimum: -1}
                  toPosition: {type: integer, minimum: -1}
                  items: {type: array, items: {$ref: "#/components/schemas/Change"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

  /v1/audit/clusters/{cluster}/shares:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listShares
      tags: [Audit]
      summary: List shares, released ones too
      description: >-
        `from` and `to` select the shares held at any time between them; `at` or `atPosition`, the holders at
        that moment, each with its state and size of then. Otherwise a share is shown as it stands now.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/actor"
      - $ref: "#/components/parameters/pod"
      - name: state
        in: query
        description: The state that the share is shown with.
        schema: {type: string, enum: &states [Allocated, Enforced, Failed, Releasing, Unknown, Released]}
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/at"
      - $ref: "#/components/parameters/atPosition"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: Shares, in the order of their grants.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Share"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

  /v1/audit/clusters/{cluster}/shares/{id}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - {name: id, in: path, required: true, description: A ShareID., schema: {type: string}}
    get:
      operationId: getShare
      tags: [Audit]
      summary: Read a share and its events
      description: >-
        Another tenant's share gets 404, like one that never was. Of a ShareID that was adopted more than once,
        this is the last share, with the events of all.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - $ref: "#/components/parameters/atLeast"
      responses:
        <<: *problems
        "200":
          description: The share, with `events`.
          headers: *position
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Share"}

components:
  parameters:
    tenant:
      name: tenant
      in: query
      description: A namespace. One that the token does not cover gets 403.
      schema: {type: string, maxLength: 512}
    shareId:
      name: shareId
      in: query
      description: A share's id.
      schema: {type: string, maxLength: 512}
    claim:
      name: claim
      in: query
      description: A claim's name, in any namespace unless `tenant` is given.
      schema: {type: string, maxLength: 512}
    node:
      name: node
      in: query
      description: A node's name.
      schema: {type: string, maxLength: 512}
    pool:
      name: pool
      in: query
      description: A pool's name.
      schema: {type: string, maxLength: 512}
    device:
      name: device
      in: query
      description: A device's name or UUID.
      schema: {type: string, maxLength: 512}
    actor:
      name: actor
      in: query
      description: The subject of the token that gave the command.
      schema: {type: string, maxLength: 512}
    pod:
      name: pod
      in: query
      description: Only what is about the pods of this name. Their shares are those that they were placed with.
      schema: {type: string, maxLength: 512}
    eventType:
      name: type
      in: query
      description: Such as `share.allocated`, `share.released` or `claim.refused`; or an event's whole `type`.
      schema: {type: string, maxLength: 512}
    after:
      name: after
      in: query
      description: Only events after this position.
      schema: {type: integer, minimum: 0}
    from:
      name: from
      in: query
      description: The start of a period, included. Written as for `at`.
      schema: {type: string, format: typed-time}
    to:
      name: to
      in: query
      description: The end of a period, included. Written as for `at`.
      schema: {type: string, format: typed-time}
    at:
      name: at
      in: query
      description: >-
        A moment, such as `2026-03-03`, `2026-03-03 14:00`, `2026-03-03T14:00:00+01:00` or `2h ago`; UTC unless
        stated. Not together with `atPosition`, `from` or `to`.
      schema: {type: string, format: typed-time}
    atPosition:
      name: atPosition
      in: query
      description: The moment just after this event, which must exist. Not together with `at`, `from` or `to`.
      schema: {type: integer, minimum: 0}
    atLeast:
      name: atLeast
      in: query
      description: >-
        A command's `Ledger-Position`. The query waits up to 5 seconds for the view to reach it, and
        otherwise gets 503 `ViewBehind`.
      schema: {type: integer, minimum: 0}

  schemas:
    Event:
      type: object
      description: A CloudEvent. `docs/schemas` in the repository has a JSON Schema for each type.
      required: [specversion, id, source, type, time, sequence, cluster, actor, commandid, data]
      properties:
        specversion: {type: string, const: "1.0"}
        id: {type: string}
        source: {type: string, description: The cluster's origin.}
        type: {type: string}
        time: {type: string, format: date-time}
        sequence:
          {type: string, description: Its position., pattern: "^[0-9]{20}$", examples: ["00000000000000000005"]}
        subject: {type: string, examples: [namespaces/ml/claims/notebook]}
        cluster: {type: string, examples: [default]}
        tenant: {type: string, examples: [ml]}
        actor: {type: string}
        onbehalfof: {type: string}
        reason: {type: string}
        reference: {type: string}
        commandid: {type: string, description: The same for all events of one command.}
        prevhash: {type: string, description: Ties the event to the log before it.}
        commandend: {type: boolean, const: true, description: On a command's last event.}
        kubecreated: {type: string, format: date-time, description: "In a mirror, when Kubernetes created the object."}
        kubetime: {type: string, format: date-time, description: "In a mirror, when Kubernetes says that it happened."}
        keyhash: {type: string}
        requesthash: {type: string}
        data: {type: object}
    Share:
      type: object
      required:
        [id, state, tenant, claim, claimUid, request, deviceClass, driver, pool, device, actor, basis, shared,
         requested, granted, policyVersion, classVersion, enforcement, from, to, fromPosition, toPosition]
      properties:
        id: {type: string}
        state: {type: string, enum: *states}
        tenant: {type: string, examples: [ml]}
        claim: {type: string, examples: [notebook]}
        claimUid: {type: string}
        request: {type: string, examples: [gpu]}
        deviceClass: {type: string, examples: [gpu]}
        node: {type: string, description: Where its claim was placed. An adopted one may have none., examples: [node-a]}
        driver: {type: string, examples: [gpu.example.com]}
        pool: {type: string, examples: [node-a]}
        device: {type: string, examples: [gpu-0]}
        deviceUuid: {type: string}
        actor: {type: string, description: Who allocated it.}
        onBehalfOf: {type: string}
        reason: {type: string}
        reference: {type: string}
        basis: {type: string, enum: [decided, adopted, observed], description: "Whether the ledger decided it, took it over or mirrored it."}
        kubernetes: {$ref: "#/components/schemas/KubeTimes"}
        shared: {type: boolean, description: False if the whole device is held.}
        adminAccess: {type: boolean, const: true, description: "It holds nothing, whatever `granted` says."}
        counters: &counters
          type: object
          description: What the device takes of its pool's counters, by `<set>/<counter>`.
          additionalProperties: {$ref: "#/components/schemas/Quantity"}
        requested: {$ref: "#/components/schemas/Amounts"}
        granted: {$ref: "#/components/schemas/Amounts"}
        policyVersion: {type: integer, description: The slice's version at the grant or last resize; -1 if it was adopted without one.}
        classVersion: {type: integer, description: The device class's version at the grant; or -1 likewise.}
        enforcement: {type: string, enum: [enforced, advisory], description: What its class said of its driver at the grant.}
        limits: {$ref: "#/components/schemas/Amounts"}
        resize:
          type: object
          description: A size that its driver has not confirmed. The larger of it and `granted` is charged.
          required: [requested, granted, policyVersion]
          properties:
            requested: {$ref: "#/components/schemas/Amounts"}
            granted: {$ref: "#/components/schemas/Amounts"}
            policyVersion: {type: integer}
        message: {type: string, description: "Why it failed, or why a resize did."}
        flags: {type: array, items: {type: string, enum: [Drift, Leak, NeverEnforced, NeverUsed, ResizeUnconfirmed]}}
        freed: {type: boolean, const: true, description: "On one that is `Failed`, and charged no more."}
        health: {type: string, enum: [Healthy, Unhealthy, Unknown]}
        healthMessage: {type: string}
        from: {type: string, format: date-time}
        to: {type: [string, "null"], format: date-time, description: Null while it is held.}
        fromPosition: {type: integer}
        toPosition: {type: [integer, "null"]}
        ending: {$ref: "#/components/schemas/ShareEnding"}
        release: {$ref: "#/components/schemas/ShareEnding"}
        events:
          type: array
          description: Only when one share is read. At most its first 1,000.
          items: {$ref: "#/components/schemas/Event"}
        moreEventsAfter: {type: integer, description: "If there may be more, the `after` with which `/events?shareId=` goes on."}
    ShareEnding:
      type: object
      description: >-
        As `ending`, why the share's allocation ended; absent if it was deleted and freed in one step. As `release`,
        why the share was freed at `to`.
      required: [cause, actor]
      properties:
        cause:
          type: string
          enum:
            [Deleted, Expired, Migrated, MigrationAborted, Failed, BindingFailed, Evicted, Drained, NeverEnforced, NeverUsed,
             Unreserved, Removed, Fenced, SelfStopped, Forced]
        detail: {type: string}
        actor: {type: string}
        onBehalfOf: {type: string}
        reason: {type: string}
        reference: {type: string}
    Change:
      type: object
      required: [kind, change]
      properties:
        kind: {type: string, enum: *changeKinds}
        change: {type: string, enum: [Added, Removed, Changed, Gained, Lost, Resized]}
        driver: {type: string, description: Of a device or a set of counters., examples: [gpu.example.com]}
        pool: {type: string, examples: [node-a]}
        device: {type: string, examples: [gpu-0]}
        tenant: {type: string, description: "Of a template, a quota or a pod."}
        name: {type: string, description: "Of a set of counters, a rule, a template, a quota, or the pod that a device plugin serves."}
        node: {type: string, description: Of a `Plugin`.}
        resource: {type: string, examples: [nvidia.com/gpu]}
        count: {type: string}
        before: &side
          description: Absent if there was no such thing.
          anyOf:
          - $ref: "#/components/schemas/DeviceAtMoment"
          - $ref: "#/components/schemas/CounterSetAtMoment"
          - {type: object, required: [name, labels], description: "A rule, template or quota, as its event has it."}
        after: *side
        previouslyGranted: {$ref: "#/components/schemas/Amounts"}
        share: {$ref: "#/components/schemas/Share"}
    DeviceAtMoment:
      type: object
      description: Has one of `node`, `nodeSelector` and `allNodes`.
      required: [shareable, capacity]
      properties:
        node: {type: string, examples: [node-a]}
        nodeSelector: {type: object}
        allNodes: {type: boolean, const: true}
        deviceUuid: {type: string}
        shareable: {type: boolean}
        capacity: {$ref: "#/components/schemas/Amounts"}
        policies: {type: object, description: The request policy of each capacity that has one.}
        taints: {type: array, description: Those that its slice gives it., items: {type: object}}
        counters: *counters
    CounterSetAtMoment:
      type: object
      required: [counters]
      properties:
        node: {type: string, description: If its slice is one node's own.}
        counters: {$ref: "#/components/schemas/Amounts"}
