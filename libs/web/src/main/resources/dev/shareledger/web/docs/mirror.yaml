# Feeds, gaps and holders.
paths:
  /v1/clusters/{cluster}/feeds:
    parameters:
    - $ref: "#/components/parameters/cluster"
    post:
      operationId: startFeed
      tags: [Mirror]
      summary: Start a feed, and create its cluster if there is none
      description: An earlier feed of the cluster is no longer heard. The example's cluster is not a mirror.
      x-roles: [admin, mirror]
      x-namespaces: all
      x-example-status: 409
      parameters: &attribution
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                snapshot: {type: boolean, description: Nothing will be watched after the list.}
                kubernetes: {type: string, description: Its version.}
                identity: {type: string, description: The UID of its namespace `kube-system`.}
                missing: {type: array, maxItems: 64, items: {type: string}, description: The kinds that will not be told.}
                replace: {type: boolean, description: Go on although the identity has changed.}
            example: {kubernetes: v1.34.3, missing: [PodGroup]}
      responses:
        <<: &problems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "409": &conflict
          description: >-
            `NotMirror`: the cluster decides for itself. `OtherKubernetes`: it has mirrored another identity.
            `Watched`: a snapshot cannot replace a running mirror. `Superseded`: a later feed has started.
          headers: &written
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "413": &tooLarge {$ref: "#/components/responses/TooLarge"}
        "201":
          description: Started.
          headers: *written
          content: &receipt
            application/json:
              schema: {$ref: "#/components/schemas/FeedReceipt"}

  /v1/clusters/{cluster}/feeds/{feed}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - {name: feed, in: path, required: true, example: 0d1c7a52-6f0e-4b5a-9c3e-2f6d8e1b4a70, schema: {type: string}}
    post:
      operationId: feed
      tags: [Mirror]
      summary: Tell what Kubernetes has
      description: >-
        The parts are taken in the order given here, as one command. An empty body is a heartbeat, and one is due
        well within `patienceMillis`. 412 says that the feed is over: start another, and list everything again.
      x-roles: [admin, mirror]
      x-namespaces: all
      x-example-status: 409
      parameters: *attribution
      requestBody:
        description: At most 16 MiB.
        content:
          application/json:
            schema:
              type: object
              properties:
                behind:
                  type: object
                  description: Opens a gap that began so long before the previous request.
                  required: [millis, cause]
                  properties:
                    millis: {type: integer, minimum: 0}
                    cause: {type: string, enum: [Disconnected, WatchExpired, Backlog]}
                    detail: {type: string}
                items:
                  type: array
                  maxItems: 1000
                  items:
                    type: object
                    description: One Kubernetes object with its `kind` and `apiVersion`, under one of two names.
                    properties:
                      object: {type: object}
                      deleted: {type: object}
                listed:
                  type: object
                  description: Every name of a kind within a range. The ledger's other objects in it are deleted.
                  required: [kind, keys]
                  properties:
                    kind: {type: string}
                    after: {type: string}
                    through: {type: string, description: "Without it, to the end."}
                    keys: {type: array, maxItems: 10000, items: {type: string, description: "`name` or `namespace/name`."}}
                current: {type: boolean, description: The ledger now has all that the cluster has. It closes a gap.}
                ended: {type: boolean}
            example:
              items:
              - object: {apiVersion: v1, kind: Namespace, metadata: {name: ml}}
              current: true
      responses:
        <<: *problems
        "409": *conflict
        "413": *tooLarge
        "412": {$ref: "#/components/responses/PreconditionFailed"}
        "200": {description: Recorded., headers: *written, content: *receipt}

  /v1/audit/clusters/{cluster}/gaps:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listGaps
      tags: [Mirror]
      summary: List the times in which a mirror may have missed something
      description: A caller that is limited to some namespaces gets no `detail`.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
      - $ref: "#/components/parameters/from"
      - $ref: "#/components/parameters/to"
      - $ref: "#/components/parameters/atLeast"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: The gaps, newest first. A cluster that decides for itself has none.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {$ref: "#/components/schemas/Gaps"}
                  next: {$ref: "#/components/schemas/Next"}
                  feed:
                    type: object
                    required: [snapshot, missing, unknownFields]
                    properties:
                      snapshot: {type: boolean}
                      kubernetes: {type: string}
                      currentSince: {type: string, format: date-time, description: "Absent while it lists, and in a gap."}
                      missing: {type: array, items: {type: string}, description: The kinds that are not mirrored.}
                      unknownFields: {type: array, items: {type: string}, description: What this release passed over.}

  /v1/audit/clusters/{cluster}/holders:
    parameters:
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listHolders
      tags: [Audit]
      summary: List who holds which device, now or at an earlier moment
      description: The shares come first, and then what pods have from device plugins. For those, `device` is the resource's name.
      x-roles: [admin, auditor, operator]
      x-namespaces: some
      parameters:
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
          description: The holders.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Holder"}}
                  next: {$ref: "#/components/schemas/Next"}
                  gaps: {$ref: "#/components/schemas/Gaps"}

components:
  schemas:
    FeedReceipt:
      type: object
      description: It may be empty if it is repeated after a recovery.
      properties:
        id: {type: string}
        patienceMillis: {type: integer, description: A longer silence or delay is a gap.}
        current: {type: boolean}
        events: {type: integer}
        more: {type: boolean, description: "`listed` has more to delete. Send it again, under a new key."}
        unreadable: {type: integer}
        warnings: {type: array, items: {type: string}}
    Gaps:
      type: array
      description: In a report on a mirror, the newest 100 that touch its time. Absent if there are none.
      items:
        type: object
        required: [from, cause]
        properties:
          from: {type: string, format: date-time}
          to: {type: [string, "null"], format: date-time}
          cause: {type: string, enum: [Listing, Silent, Restarted, Stopped, Snapshot, Disconnected, WatchExpired, Backlog]}
          detail: {type: string}
    Holder:
      type: object
      description: A share has `shareId`, and a device plugin's holding has `resource` and `count`.
      required: [tenant, from, pods]
      properties:
        shareId: {type: string}
        tenant: {type: string}
        node: {type: string}
        driver: {type: string}
        pool: {type: string}
        device: {type: string}
        deviceUuid: {type: string}
        claim: {type: string}
        state: {$ref: "#/components/schemas/ShareState"}
        shared: {type: boolean}
        granted: {$ref: "#/components/schemas/Amounts"}
        resource: {type: string, examples: [nvidia.com/gpu]}
        count: {type: string}
        from: {type: string, format: date-time, description: When the ledger recorded it.}
        kubernetes: {$ref: "#/components/schemas/KubeTimes"}
        pods: {type: array, items: {type: string}}
    KubeTimes:
      type: object
      description: Kubernetes' own times, in a mirror.
      properties:
        created: {type: string, format: date-time, description: Of the claim or pod.}
        happened: {type: string, format: date-time, description: "Of the allocation or binding, where Kubernetes keeps that."}
    Unjudged:
      type: array
      description: In a mirror, what Kubernetes heeds and the ledger did not judge.
      items: {type: string}
    FitsOn:
      type: string
      description: A node on which a mirrored pod that still waits would fit, by all that the ledger judges.
