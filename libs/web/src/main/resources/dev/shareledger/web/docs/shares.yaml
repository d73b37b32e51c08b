# What happens to a share after its grant, and quotas. These are routes of command-service.
paths:
  /v1/clusters/{cluster}/nodes/{name}/heartbeat:
    parameters: &node
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/nodeName"
    post:
      operationId: heartbeat
      tags: [Drivers]
      summary: Start a node's lease again
      description: >-
        A node is watched from its first heartbeat, and lost when its lease runs out. Only a heartbeat that
        changes something is an event. A repeat under the same key starts the lease again too.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: &remarks
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        description: At most 64 KiB.
        content:
          application/json: &heartbeatBody
            schema:
              type: object
              properties:
                leaseSeconds:
                  {type: integer, minimum: 1, maximum: 86400, description: "Without it the lease stays, or is 40 at first."}
                cleanAfter:
                  {type: integer, minimum: 0, description: "A fenced node repeats the number that it was given, once it holds nothing."}
            example: {leaseSeconds: 40}
          application/yaml: *heartbeatBody
      responses:
        <<: &commandProblems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200": &nodeStands
          description: The node as it now stands.
          headers: &decided
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NodeStanding"}

  /v1/clusters/{cluster}/nodes/{name}/assignments:
    parameters: *node
    get:
      operationId: getAssignments
      tags: [Drivers]
      summary: Read what a node must enforce or remove, or wait for that to change
      description: >-
        **This is a heartbeat** when the node or an admin asks, unless it has `dryRun=true`. At most 32 requests
        wait on one node and 20,000 in one process, or fewer in a small heap. Auditors and operators get only the
        first half of each.
      x-roles: [admin, node, auditor, operator]
      x-namespaces: all
      parameters:
      - name: driver
        in: query
        description: Leave out other drivers' shares.
        schema: &text {type: string, maxLength: 512}
      - name: after
        in: query
        description: >-
          The `revision` that you have. If it is the current one, the answer waits for a change on the node, for
          `waitSeconds`, or for a third of the lease. It may still have the same revision.
        schema: *text
      - name: waitSeconds
        in: query
        description: With `after`, the longest wait.
        x-example-query: {after: old}
        schema: {type: integer, minimum: 0, maximum: 50, default: 50}
      - name: dryRun
        in: query
        description: Only look. No driver may act on this answer.
        schema: {type: boolean, default: false}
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
          description: The whole list.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Assignments"}

  /v1/clusters/{cluster}/shares/{id}/status:
    parameters: &share
    - $ref: "#/components/parameters/cluster"
    - name: id
      in: path
      required: true
      description: The ShareID.
      example: 8b0c6f1e-3d52-4a7b-9c10-5e2f7a9d4b63
      schema: {type: string, maxLength: 128}
    post:
      operationId: reportShare
      tags: [Drivers]
      summary: Report on a share
      description: >-
        A node may report only on its own shares. A report that is late or repeated changes nothing. `Enforced`
        for a share that the ledger does not have is a finding until the driver reports `Removed`.
      x-roles: [admin, node]
      x-namespaces: all
      parameters: *remarks
      requestBody:
        required: true
        description: At most 64 KiB. It stays in the log for good, so put no secret in it.
        content:
          application/json: &reportBody
            schema: {$ref: "#/components/schemas/ShareReport"}
            example: {state: Enforced, generation: 1, limits: {memory: 15Gi}}
          application/yaml: *reportBody
      responses:
        <<: *commandProblems
        "200": &shareStands
          description: The share as it now stands.
          headers: *decided
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ShareStanding"}

  /v1/clusters/{cluster}/shares/{id}/release:
    parameters: *share
    post:
      operationId: forceRelease
      summary: Free a share without its driver's word
      description: Takes no body, and needs a `reason`. Its claim ends, and the driver may still be enforcing it.
      x-example-query: {reason: scrapped}
      <<: &operating
        tags: [Reclaiming]
        x-roles: [admin, operator]
        x-namespaces: all
        parameters: *remarks
      responses:
        <<: *commandProblems
        "200": *shareStands

  /v1/clusters/{cluster}/nodes/{name}/fence:
    parameters: *node
    post:
      <<: *operating
      operationId: fenceNode
      summary: Say that nothing runs on a node
      description: Takes no body. Frees all of its shares, and closes it until its driver confirms that it is clean.
      responses: &ofNode
        <<: *commandProblems
        "200": *nodeStands
    delete:
      <<: *operating
      operationId: unfenceNode
      summary: Open a fenced node that never had a driver
      responses:
        <<: *commandProblems
        "200": *nodeStands
        "409":
          description: "`StillFenced`: it has the out-of-service taint, or a driver that must confirm. This is recorded."
          headers: *decided
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/nodes/{name}/drain:
    parameters: *node
    post:
      <<: *operating
      operationId: drainNode
      summary: Close a node and end its allocations
      description: Takes no body. Their shares stay charged until the driver has removed them.
      responses: *ofNode
    delete:
      <<: *operating
      operationId: undrainNode
      summary: Open a drained node
      responses: *ofNode

  /v1/clusters/{cluster}/reclaiming:
    parameters: &cluster
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: getReclaiming
      tags: [Reclaiming]
      summary: Read which nodes are lost, and whether automatic freeing is halted
      x-roles: [admin, auditor, operator]
      x-namespaces: all
      responses:
        <<: *problems
        "200":
          description: How reclaiming stands.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [halted, watchedNodes, lostNodes, unknownShares, lost]
                properties:
                  <<: &brake
                    halted: {type: boolean}
                    since: {type: string, format: date-time, description: When that last changed.}
                  watchedNodes: {type: integer}
                  lostNodes: {type: integer, description: Without those that are fenced.}
                  unknownShares: {type: integer}
                  lost: {type: array, description: "The first 1,000 by name.", items: {type: string}}

  /v1/clusters/{cluster}/reclaiming/halt:
    parameters: *cluster
    put:
      <<: *operating
      operationId: haltReclaiming
      summary: Stop freeing the shares of lost nodes by self-stop
      description: Takes no body. The ledger does this by itself when `massLoss` nodes are lost within five minutes.
      responses: &ofHalt
        <<: *commandProblems
        "200":
          description: The halt as it now stands.
          headers: *decided
          content:
            application/json:
              schema:
                type: object
                required: [halted, result]
                properties:
                  <<: *brake
                  result: &result {type: string, enum: [recorded, unchanged]}
                  dryRun: &dryRun {type: boolean, const: true}
    delete:
      <<: *operating
      operationId: resumeReclaiming
      summary: Free the shares of lost nodes by self-stop again
      responses: *ofHalt

  /v1/clusters/{cluster}/namespaces/{namespace}/claims/{name}/resize:
    parameters: &claim
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/claimName"
    post:
      operationId: resizeClaim
      summary: Grow or shrink a claim's shares in place
      description: The amounts are rounded by the device's current policy. The others, and the ShareIDs, stay.
      <<: &changing
        tags: [Claims]
        x-roles: [admin, platform]
        x-namespaces: path
      parameters: &conditional
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      requestBody:
        required: true
        description: At most 64 KiB.
        content: &sizes
          application/json: &sizesBody
            schema:
              type: object
              properties:
                requests:
                  type: object
                  description: The new amounts, by the name of the request.
                  maxProperties: 32
                  additionalProperties: {$ref: "#/components/schemas/Amounts"}
            example: {requests: {gpu: {memory: 20Gi}}}
          application/yaml: *sizesBody
      responses:
        <<: *commandProblems
        "200": &claimStands
          description: The claim as it now stands.
          headers: &written
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &aClaim
            application/json:
              schema: {$ref: "#/components/schemas/ResourceClaim"}
        "202":
          description: It waits for its driver, and is charged the larger size. See each share's `resize`.
          headers: *written
          content: *aClaim
        "409":
          description: >-
            Refused, which is recorded: `NoFit`, `QuotaExceeded`, `NotAllowed`, `Frozen`, `SelectorError`,
            `DeviceClassNotFound`, `NotResizable` for a whole device or a share that is `Unknown` or `Failed`,
            `ChangeUnderWay`, or `InUse` if that cannot be done under a pod.
          headers: *decided
          content: *problem
        "412": &stale {$ref: "#/components/responses/PreconditionFailed"}

  /v1/clusters/{cluster}/namespaces/{namespace}/claims/{name}/migration:
    parameters: *claim
    post:
      <<: *changing
      operationId: migrateClaim
      summary: Move a claim to other devices
      description: >-
        Allocates all of the claim a second time, at the sizes given or else its own, so it needs room and quota
        for both. The old shares are released once the new ones are enforced. No data or process is moved.
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      - {name: node, in: query, description: Move it to this node only., schema: {type: string, maxLength: 253}}
      requestBody: {description: At most 64 KiB., content: *sizes}
      responses:
        <<: *commandProblems
        "200": {description: "Nobody watches the new node, so it has moved.", headers: *written, content: *aClaim}
        "202":
          description: The new shares wait for their driver, under `status.ledger.migration`.
          headers: *written
          content: *aClaim
        "409":
          description: >-
            Refused, which is recorded: `NoFit`, `QuotaExceeded`, `NotAllowed`, `Frozen`, `SelectorError`,
            `SearchBudgetExceeded`, `DeviceClassNotFound`, `LimitExceeded` or `ChangeUnderWay`.
          headers: *decided
          content: *problem
        "412": *stale
    delete:
      <<: *changing
      operationId: abortMigration
      summary: Abort a migration
      description: Takes no body. The new shares are released. Without a migration it changes nothing.
      parameters: *conditional
      responses: &ofClaim
        <<: *commandProblems
        "200": *claimStands
        "412": *stale

  /v1/clusters/{cluster}/namespaces/{namespace}/claims/{name}/renew:
    parameters: *claim
    post:
      <<: *changing
      operationId: renewClaim
      summary: Start a claim's time to live again
      parameters: *conditional
      requestBody:
        description: At most 64 KiB.
        content:
          application/json: &renewalBody
            schema:
              type: object
              properties:
                ttlSeconds: {type: integer, minimum: 1, maximum: 315360000, description: Required if it has none yet.}
            example: {ttlSeconds: 600}
          application/yaml: *renewalBody
      responses: *ofClaim

  /v1/clusters/{cluster}/pools:
    parameters: *cluster
    get:
      operationId: listPools
      summary: Count each pool's devices
      <<: &ofFleet
        tags: [Inventory]
        x-roles: [admin, platform, auditor, operator]
        x-namespaces: all
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - {name: driver, in: query, description: Only this driver's., schema: *text}
      - {name: pool, in: query, description: Only those of this name., schema: *text}
      responses:
        <<: *problems
        "200":
          description: By driver and name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PoolStatus"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/evictions:
    parameters: *cluster
    get:
      <<: *ofFleet
      operationId: listEvictions
      summary: List the claims that taints will evict, or would
      parameters:
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - name: rule
        in: query
        description: Only by this DeviceTaintRule, which must have been applied.
        x-example-values: [repair]
        schema: *text
      responses:
        <<: *problems
        "200":
          description: By namespace and name. A page looks at 20,000 claims at most.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [namespace, claim, shareId, taint, at, preview]
                      properties:
                        namespace: {type: string, examples: [ml]}
                        claim: {type: string, examples: [notebook]}
                        node: {type: string, examples: [node-a]}
                        <<: &eviction
                          shareId: {type: string, description: The share whose device is tainted.}
                          taint: {type: string}
                          rule: {type: string, description: Absent for a taint of a slice.}
                          at: {type: string, format: date-time}
                        preview: {type: boolean, description: "It goes only if a taint with the effect `None` becomes `NoExecute` now."}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/resourcequotas:
    parameters: *cluster
    get:
      operationId: listAllResourceQuotas
      summary: List the quotas of every namespace that the token may read
      x-namespaces: some
      <<: &quotaList
        tags: [Claims]
        x-roles: [admin, platform, auditor, operator]
        parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses: &quotas
        <<: *problems
        "200":
          description: By namespace and name.
          headers: *position
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/ResourceQuota"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/resourcequotas:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      <<: *quotaList
      operationId: listResourceQuotas
      summary: List a namespace's quotas
      x-namespaces: path
      responses: *quotas

  /v1/clusters/{cluster}/namespaces/{namespace}/resourcequotas/{name}:
    parameters:
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - {name: name, in: path, required: true, example: gpus, schema: {type: string, maxLength: 253}}
    get:
      operationId: getResourceQuota
      tags: [Claims]
      summary: Read a quota, and how much of it is used
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers:
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
          content: &quota
            application/json:
              schema: {$ref: "#/components/schemas/ResourceQuota"}
    delete:
      operationId: deleteResourceQuota
      tags: [Claims]
      summary: Delete a quota
      description: Takes no body. An admin of only some namespaces may not do this.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200": {description: The object as it last stood., headers: *decided, content: *quota}
        "412": *stale

components:
  schemas:
    ShareState:
      type: string
      description: A share is charged until it is `Released`, or `Failed` and `freed`.
      enum: [Allocated, Enforced, Failed, Releasing, Unknown, Released]
    Eviction:
      type: object
      description: The first taint that will end the allocation.
      required: [shareId, taint, at]
      properties: *eviction
    NodeLedger:
      type: object
      readOnly: true
      required: [state, shares]
      properties:
        <<: &watch
          state: {type: string, description: "Nothing is granted on a node that is lost, fenced or drained.", enum: [Unwatched, Live, Lost, Fenced]}
          since: {type: string, format: date-time}
          leaseSeconds: {type: integer}
          drained: {type: boolean, const: true}
          cleanAfter: {type: integer, description: What a fenced node's heartbeat must repeat once it holds nothing.}
        shares: &held {type: integer, description: How many its drivers may hold.}
        requested: {$ref: "#/components/schemas/Amounts", description: What its pods have been granted. Absent if it has none.}
        awaited: {$ref: "#/components/schemas/Amounts", description: The growth that deferred resizes wait for.}
    NodeStanding:
      type: object
      required: [node, state, shares, result]
      properties:
        node: {type: string, examples: [node-a]}
        <<: *watch
        shares: *held
        freed: {type: array, description: The ShareIDs that this command freed., items: {type: string}}
        result: *result
        dryRun: *dryRun
    ShareStanding:
      type: object
      required: [id, known, result]
      properties:
        id: {type: string}
        known: {type: boolean, description: False if the ledger never had the share or freed it earlier.}
        state: {$ref: "#/components/schemas/ShareState"}
        generation: {type: integer}
        freed: {type: boolean, const: true}
        result: *result
        dryRun: *dryRun
    Assignments:
      type: object
      required: [revision, node, state, shares, pods]
      properties:
        revision: {type: string, description: It follows from the content and has no order., examples: [5c1f0e9a77b3d240]}
        node: {type: string, examples: [node-a]}
        <<: *watch
        shares: {type: array, items: {$ref: "#/components/schemas/Assignment"}}
        pods: {type: array, items: {$ref: "#/components/schemas/PodAssignment"}}
        volumeLimits: {type: array, items: {$ref: "#/components/schemas/VolumeLimit"}}
    Assignment:
      type: object
      description: A share that a driver has reported and the ledger does not have has only the required fields.
      required: [id, state, action]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/ShareState"}
        action: {type: string, description: "`Wait` is for a retry that is not due yet.", enum: [Enforce, Wait, Remove]}
        generation: {type: integer, description: Send it back with each report.}
        namespace: {type: string, examples: [ml]}
        claim: {type: string, examples: [notebook]}
        claimUid: {type: string}
        request: {type: string, examples: [gpu]}
        driver: {type: string, examples: [gpu.example.com]}
        pool: {type: string, examples: [node-a]}
        device: {type: string, examples: [gpu-0]}
        deviceUuid: {type: string}
        shared: {type: boolean}
        adminAccess: {type: boolean, const: true}
        enforcement: {type: string, enum: [advisory, enforced]}
        limits: {$ref: "#/components/schemas/Amounts"}
        previousLimits: {$ref: "#/components/schemas/Amounts", description: During a resize.}
        config: {$ref: "#/components/schemas/AllocatedConfig"}
        bindingConditions: &names {type: array, items: {type: string}}
        bindingFailureConditions: *names
        metadataPath: {type: string, description: Where the container finds `metadata`.}
        metadata: {type: object, description: "Kubernetes' DeviceMetadata, with the attributes that the tenant may read."}
    ShareReport:
      type: object
      required: [state]
      properties:
        state: {type: string, description: "`Allocated` sends only device status.", enum: [Allocated, Enforced, Failed, Removed]}
        generation: {type: integer, minimum: 0, description: That of the assignment which this answers. By default the current one.}
        limits: {$ref: "#/components/schemas/Amounts", description: What was really set.}
        retryable: {type: boolean, description: With `Failed`.}
        reason: &words {type: string, description: "At most 1,024 bytes."}
        message: *words
        used: {type: boolean, description: A workload has touched the share.}
        health: {$ref: "#/components/schemas/DeviceHealth"}
        healthMessage: *words
        <<: &deviceStatus
          conditions: {type: array, maxItems: 8, items: {$ref: "#/components/schemas/Condition"}}
          data: {type: object, description: At most 10 KiB.}
          networkData:
            type: object
            properties:
              interfaceName: {type: string, maxLength: 256}
              ips: {type: array, maxItems: 16, items: {type: string, examples: [192.0.2.5/24]}}
              hardwareAddress: {type: string, maxLength: 128}
        node: {type: string, description: Whose report it is. Required if the token names several nodes.}
    DeviceHealth: {type: string, enum: [Healthy, Unhealthy, Unknown]}
    DeviceStatus:
      type: object
      description: What a driver has said of one device.
      required: [driver, pool, device]
      properties:
        driver: {type: string}
        pool: {type: string}
        device: {type: string}
        shareID: {type: string}
        <<: *deviceStatus
    Condition:
      type: object
      required: [type, status]
      properties:
        type: {type: string}
        status: {type: string, enum: ["True", "False", Unknown]}
        reason: {type: string}
        message: {type: string}
        lastTransitionTime: {type: string, format: date-time}
        observedGeneration: {type: integer, description: Of a pod's condition. In a report it is dropped.}
    PoolStatus:
      type: object
      required: [driver, poolName, generation, resourceSliceCount]
      properties:
        driver: {type: string, examples: [gpu.example.com]}
        poolName: {type: string, examples: [node-a]}
        nodeName: {type: string, description: If all of it is one node's own.}
        generation: {type: integer}
        resourceSliceCount: {type: integer}
        totalDevices: {type: integer}
        allocatedDevices: {type: integer, description: "With at least one share, so there may still be room."}
        unavailableDevices: {type: integer, description: "Of the others, those that are tainted or on a closed node."}
        availableDevices: {type: integer}
        validationError: {type: string, description: "In place of the counts, if the pool is incomplete or invalid."}
