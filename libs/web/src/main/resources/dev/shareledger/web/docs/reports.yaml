# Capacity, usage and findings.
paths:
  /v1/audit/clusters/{cluster}/capacity:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listCapacity
      tags: [Audit]
      summary: Report capacity, now or at an earlier moment
      description: >-
        A caller that is limited to some namespaces may ask with `groupBy=tenant`, and gets its own rows.
        The `tenant` filter needs `groupBy=tenant`. A page has at most 20 classes.
        `class`, `pool` and `device` cannot be given with `of=nodes`.
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      parameters:
      - name: of
        in: query
        description: >-
          With `nodes`, the CPU, memory and other resources that pods take of nodes, in place of devices. With `volumes`,
          each volume limit and its attachments, which only `node` narrows.
        schema: {type: string, enum: [devices, nodes, volumes], default: devices}
      - name: groupBy
        in: query
        description: With `of=nodes`, only `node` (then the default), `cluster` or `tenant`.
        schema: {type: string, enum: [device, node, pool, class, cluster, tenant], default: device}
      - name: class
        in: query
        description: >-
          Only the devices that passed this class's selectors at that moment. With `groupBy=tenant`, only the shares
          that asked for it.
        schema: {type: string, maxLength: 512}
      - name: target
        in: query
        description: How full the devices are meant to get, as `70%`, `70` or `0.7`. Adds `target` and `headroom`.
        schema: {type: string}
        x-example-values: ["70%", "100", "0.7"]
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/at"
      - $ref: "#/components/parameters/atPosition"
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
          description: One row for each group.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items: {anyOf: [{$ref: "#/components/schemas/CapacityRow"}, {$ref: "#/components/schemas/VolumeLimit"}]}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

  /v1/audit/clusters/{cluster}/usage:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getUsage
      tags: [Audit]
      summary: Report capacity-hours and device-hours over a window
      description: >-
        The window runs from the cluster's creation to now, unless `from` or `to` narrows it, and may hold
        2,000,000 events. A report may have 200,000 rows. A caller that is limited to some namespaces gets their
        rows, and no totals. `class`, `claim`, `driver` and `pool` cannot be given with `of=nodes`.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - name: of
        in: query
        description: With `nodes`, the CPU, memory and other resources that pods take of nodes, in place of devices.
        schema: {type: string, enum: [devices, nodes], default: devices}
      - name: node
        in: query
        description: Only this node. Needs `of=nodes`.
        schema: {type: string, maxLength: 512}
        x-example-query: {of: nodes}
      - name: pod
        in: query
        description: Only the pods of this name. Needs `of=nodes`.
        schema: {type: string, maxLength: 512}
        x-example-query: {of: nodes}
      - name: groupBy
        in: query
        description: >-
          Up to eight of `tenant`, `class`, `claim`, `label:KEY` (of the claim) and `tenantLabel:KEY` (of its
          Namespace), parted by commas. `claim` brings `tenant` with it. With `of=nodes`, `node` and `pod` take the
          place of `class` and `claim`, and the labels are the pod's.
        schema: {type: string, default: tenant}
        x-example-values: [tenant, "class,claim", "label:example.com/project,tenantLabel:cost-center"]
      - name: class
        in: query
        description: Only the shares that asked for this class.
        schema: {type: string, maxLength: 512}
      - name: driver
        in: query
        description: Only this driver's devices.
        schema: {type: string, maxLength: 512}
      - name: format
        in: query
        description: CSV holds every row, and takes no `limit` or `cursor`.
        schema: {type: string, enum: [json, csv], default: json}
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: One row for each group that held something.
          headers: *position
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UsageReport"}
            text/csv:
              schema: {type: string}

  /v1/audit/clusters/{cluster}/usage/series:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getUsageSeries
      tags: [Audit]
      summary: Report what one tenant held of devices on average, in equal steps of a window
      description: It is for charts, and rounded. `/usage` is exact. `tenant` must be given.
      x-roles: [admin, auditor, operator]
      x-namespaces: path
      x-example-query: {tenant: ml}
      parameters:
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - name: steps
        in: query
        schema: {type: integer, minimum: 1, maximum: 500, default: 48}
      responses:
        <<: *problems
        "200":
          description: One series for each capacity.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [from, to, items]
                properties:
                  from: {type: string, format: date-time}
                  to: {type: string, format: date-time}
                  gaps: {$ref: "#/components/schemas/Gaps"}
                  items:
                    type: array
                    items:
                      type: object
                      required: [driver, capacity, averages]
                      properties:
                        driver: {type: string}
                        capacity: {type: string}
                        averages: {type: array, items: {$ref: "#/components/schemas/Quantity"}}

  /v1/audit/clusters/{cluster}/fleet:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listFleet
      tags: [Audit]
      summary: List devices with their shares, now or at an earlier moment
      description: A page ends at about 1,000 devices, and is refused with 413 if they have more than 20,000 shares.
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      parameters:
      - name: groupBy
        in: query
        schema: {type: string, enum: [node, pool], default: node}
      - name: class
        in: query
        schema: {type: string, maxLength: 512}
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/at"
      - $ref: "#/components/parameters/atPosition"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "413": {$ref: "#/components/responses/TooLarge"}
        "200":
          description: One item for each node or pool.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/DeviceGroup"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

  /v1/audit/clusters/{cluster}/findings:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listFindings
      tags: [Audit]
      summary: List what is wrong, now or at an earlier moment
      description: >-
        A caller that is limited to some namespaces gets the findings about their shares and pods, and of each cause
        only the position.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - name: kind
        in: query
        schema:
          type: string
          enum: &kinds
            [Overcommit, DeviceVanished, DoubleAllocation, CounterOvercommit, Drift, Leak, NeverEnforced, NeverUsed,
             ResizeUnconfirmed, Stranded, Orphan, ReclaimingHalted, NodeOvercommit, PodResizeMismatch, PodResizeTimedOut,
             VolumeOvercommit, VolumeLimitUnknown, DriverRollback, NominationStuck, ResizeStuck, NegativeAmount, Unreadable]
      - $ref: "#/components/parameters/pod"
      - $ref: "#/components/parameters/shareId"
      - $ref: "#/components/parameters/claim"
      - $ref: "#/components/parameters/tenant"
      - $ref: "#/components/parameters/node"
      - $ref: "#/components/parameters/pool"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/at"
      - $ref: "#/components/parameters/atPosition"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: The findings, oldest first.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Finding"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

components:
  schemas:
    CapacityRow:
      type: object
      description: Has the names that tell its group from the others.
      required: [capacity]
      properties:
        tenant: {type: string}
        class: {type: string}
        node: {type: string, description: "Absent for devices that are not one node's own. By node, those share the last row."}
        nodeSelector: {type: object, description: The one term that picks the nodes which reach this device.}
        allNodes: {type: boolean, const: true}
        driver: {type: string}
        pool: {type: string}
        device: {type: string}
        deviceUuid: {type: string}
        shareable: {type: boolean}
        obstacle:
          type: string
          enum: [node, lost, pool, taint, held, capacity, counter, earmark]
          description: The rule by which no share fits this device, if none does; or by which this node is not open.
        taints:
          type: array
          description: Of a device, if it has any.
          items:
            type: object
            required: [key, effect]
            properties:
              key: {type: string}
              value: {type: string}
              effect: {type: string}
              rule: {type: string, description: The DeviceTaintRule that adds it. Absent if its slice does.}
        counters:
          type: object
          description: The counters that a device draws on, by `<set>/<counter>`.
          additionalProperties:
            type: object
            required: [takes, total, free]
            properties:
              takes: {type: string, description: What the device takes while it is held.}
              total: {$ref: "#/components/schemas/Quantity"}
              free: {type: string, description: What the pool's held devices leave.}
        devices: {type: integer, description: For a group of devices.}
        available: {type: integer, description: How many of them can take another share.}
        tainted: {type: integer, description: How many of them have a NoSchedule or NoExecute taint.}
        selectorErrors: {type: integer, description: On how many devices a selector of the class failed. They are left out.}
        error: {type: string, description: Why the members of the class are not known. It then shows none.}
        shares: {type: integer, description: In every row of devices.}
        pods: {type: integer, description: "In every row with `of=nodes`: how many are charged."}
        nodes: {type: integer, description: "For the cluster, with `of=nodes`."}
        capacity:
          type: object
          description: By the capacity's name. A tenant's row has only `allocated`, and with `of=nodes` also `awaited`.
          additionalProperties:
            type: object
            required: [allocated]
            properties:
              total: {$ref: "#/components/schemas/Quantity"}
              overlap:
                type: string
                description: What the devices' own totals add up to beyond `total`, where they share counters.
              reserved: {type: string, description: What classes keep back. It is neither allocated nor free.}
              allocated: {$ref: "#/components/schemas/Quantity"}
              free: {$ref: "#/components/schemas/Quantity"}
              awaited: {type: string, description: What deferred resizes of pods wait for. It is neither allocated nor free.}
              largest: {type: string, description: The most that one more share can have.}
              stranded: {type: string, description: The part of `free` that no run of valid claims can take.}
              unschedulable: {type: string, description: The part of `free` that nodes or pools or devices' taints rule out.}
              fragmented: {type: string, description: The part of `free` that is on partly used devices.}
              target: {type: string, description: "That part of `total`, but none of what is reserved."}
              headroom: {type: string, description: "`target` less `allocated`; negative above the target."}
      examples:
      - node: node-a
        driver: gpu.example.com
        pool: node-a
        device: gpu-0
        shareable: true
        shares: 1
        capacity:
          memory:
            {total: 82Gi, reserved: "0", allocated: 15Gi, free: 67Gi, largest: 40Gi, stranded: 2Gi, unschedulable: "0", fragmented: 67Gi}
    DeviceGroup:
      type: object
      required: [size, devices]
      properties:
        node: {type: string}
        driver: {type: string}
        pool: {type: string}
        size: {type: integer, description: How many devices it has. The first 128 are listed.}
        devices:
          type: array
          items:
            type: object
            required: [driver, pool, device, shareable, capacity, shares]
            properties:
              node: {type: string}
              nodeSelector: {type: object}
              allNodes: {type: boolean, const: true}
              driver: {type: string}
              pool: {type: string}
              device: {type: string}
              deviceUuid: {type: string}
              shareable: {type: boolean}
              taints: {type: array, items: {type: object}}
              obstacle: {type: string, enum: [node, lost, pool, taint, counter], description: Why what is left of it cannot be granted.}
              capacity: {$ref: "#/components/schemas/Amounts"}
              shares:
                type: array
                items:
                  type: object
                  required: [id, tenant, claim, state, shared, granted]
                  properties:
                    id: {type: string}
                    tenant: {type: string}
                    claim: {type: string}
                    state: {$ref: "#/components/schemas/ShareState"}
                    shared: {type: boolean}
                    adminAccess: {type: boolean, const: true}
                    granted: {$ref: "#/components/schemas/Amounts"}
    UsageReport:
      type: object
      required: [from, to, groupBy, rows, items, next]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time, description: "No later than now, or than the views know."}
        groupBy: {type: array, items: {type: string}}
        rows: {type: integer, description: On all pages together.}
        items:
          type: array
          items:
            type: object
            description: Has a field for each entry of `groupBy`, which is null where a holder has no such value.
            required: &hoursNames [capacityHours, capacitySeconds]
            properties:
              <<: &hours
                deviceHours: {type: string, description: "A decimal, rounded to nine places. Absent only with `of=nodes`."}
                capacityHours:
                  type: object
                  description: Quantities by the capacity's name, rounded to nine places.
                  additionalProperties: {type: string}
                capacitySeconds:
                  type: object
                  description: The same in seconds, as exact decimals without a suffix.
                  additionalProperties: {type: string}
              tenant: &value {type: [string, "null"]}
              class: *value
              claim: *value
              node: *value
              pod: *value
            patternProperties:
              "^(label|tenantLabel):": *value
        next: {$ref: "#/components/schemas/Next"}
        gaps: {$ref: "#/components/schemas/Gaps"}
        totals:
          type: object
          description: >-
            Of all pages. `used` and `idle` add up to `capacity`, and the rows to `used` and `overcommitted`.
            Missing if some holders are left out.
          required: [capacity, used, idle, overcommitted]
          properties:
            capacity: &total {type: object, required: *hoursNames, properties: *hours}
            used: *total
            idle: *total
            overcommitted: *total
    Finding:
      type: object
      required: [kind, since, ageSeconds, detail, cause]
      properties:
        kind: {type: string, enum: *kinds}
        since: {type: string, format: date-time, description: "The time of its cause; for a `Leak`, of the release."}
        ageSeconds: {type: integer, description: At the moment that was asked for.}
        detail: {type: string}
        blocker: {type: string, description: "What it waits for, if anything."}
        tenant: {type: string}
        claim: {type: string}
        shareId: {type: string}
        pod: {type: string}
        podUid: {type: string, description: Of the pod that a mirrored claim is still reserved for.}
        object: {type: string, description: "What is `Unreadable`, as `Kind/name`."}
        generation: {type: string, description: "The pod's, for the resize that failed."}
        holder: {type: string, description: As the events' charges name it.}
        node: {type: string}
        driver: {type: string}
        pool: {type: string}
        device: {type: string}
        deviceUuid: {type: string}
        capacity: {type: string}
        counter: {type: string, description: As `<set>/<counter>`.}
        total: {$ref: "#/components/schemas/Quantity"}
        allocated: {$ref: "#/components/schemas/Quantity"}
        excess: {$ref: "#/components/schemas/Quantity"}
        granted: {type: string, description: Of a `Drift`., examples: [memory=10Gi]}
        limits: {type: string, description: What the driver says it has set., examples: [memory=12Gi]}
        cause:
          type: object
          description: The event with which it began.
          required: [position]
          properties:
            position: {type: integer}
            time: {type: string, format: date-time}
            type: {type: string}
            subject: {type: string}
            actor: {type: string}
            onBehalfOf: {type: string}
            reason: {type: string}
            reference: {type: string}
      examples:
      - kind: Overcommit
        since: "2026-03-03T14:00:00Z"
        ageSeconds: 5400
        detail: "gpu-0 on node-a has 20Gi of memory, but 30Gi is granted: 10Gi too much."
        node: node-a
        driver: gpu.example.com
        pool: node-a
        device: gpu-0
        capacity: memory
        total: 20Gi
        allocated: 30Gi
        excess: 10Gi
        cause: {position: 12, time: "2026-03-03T14:00:00Z", type: resourceslice.applied, subject: resourceslices/node-a, actor: admin}
