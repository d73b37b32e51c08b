# Pods, their resizes and rollouts, and the kinds that shape them. These are routes of command-service.
paths:
  /v1/clusters/{cluster}/pods:
    parameters: &cluster
    - $ref: "#/components/parameters/cluster"
    get:
      operationId: listAllPods
      tags: [Pods]
      summary: List the pods of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator, nominator]
      x-namespaces: some
      parameters: &podFilters
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      - name: node
        in: query
        description: Only the pods that were placed there, finished ones too.
        schema: {type: string, maxLength: 253}
      - name: proposed
        in: query
        description: Only the pods whose resize awaits approval.
        schema: {type: boolean, default: false}
      - name: waiting
        in: query
        description: Only the pods that have no node. A nominator gets no others.
        schema: {type: boolean, default: false}
      - name: phase
        in: query
        description: Only the pods in this phase. On a lost node it is `Unknown`.
        schema: {type: string, enum: [Pending, Running, Succeeded, Failed, Unknown]}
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
          description: By namespace and name. A waiting pod has no `refusal` here.
          headers: &position
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
          content: &pageOfPod
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Pod"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/pods:
    parameters: &namespace
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    get:
      operationId: listPods
      tags: [Pods]
      summary: List a namespace's pods
      x-roles: [admin, platform, auditor, operator, nominator]
      x-namespaces: path
      parameters: *podFilters
      responses:
        <<: *problems
        "200":
          description: By name. A waiting pod has no `refusal` here.
          headers: *position
          content: *pageOfPod
    post:
      operationId: placePod
      tags: [Pods]
      summary: Place a pod with its claims, or queue it
      description: >-
        A pod gets a node and all of its claims, or nothing. `spec.nodeName` pins it, under all the rules. Its images,
        commands, environment and annotations are dropped, as are the volumes that take no slot.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - name: queue
        in: query
        description: Keep a pod that does not fit waiting, and place it when it does. Only such a pod preempts.
        schema: {type: boolean, default: false}
      requestBody:
        required: true
        description: At most 1 MiB.
        content:
          application/json: &placePodBody
            schema: {$ref: "#/components/schemas/Pod"}
            example:
              apiVersion: v1
              kind: Pod
              metadata: {name: web, labels: {app: web}}
              spec:
                containers:
                - {name: app, resources: {requests: {cpu: "1", memory: 1Gi}}}
          application/yaml: *placePodBody
      responses:
        <<: &commandProblems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "412": {$ref: "#/components/responses/PreconditionFailed"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: The same pod is on a node already.
          headers: &written
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &onePod
            application/json:
              schema: {$ref: "#/components/schemas/Pod"}
        "201":
          description: Placed, on `spec.nodeName`.
          headers: *written
          content: *onePod
        "202":
          description: Waiting, now or since earlier. `status.ledger.refusal` says why.
          headers: *written
          content: *onePod
        "409":
          description: "Refused, which is recorded: `NoFit`, `Missing`, `InUse`, `AlreadyExists`, `QuotaExceeded`, `LimitExceeded`, `Frozen`, `NotAllowed`, `DeviceClassNotFound`, `SelectorError` or `SearchBudgetExceeded`."
          headers: &decided
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            Idempotent-Replayed: {$ref: "#/components/headers/Replayed"}
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}:
    parameters: &podName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/podName"
    get:
      operationId: getPod
      tags: [Pods]
      summary: Read a pod
      description: A nominator may read only a pod that waits.
      x-roles: [admin, platform, auditor, operator, nominator]
      x-namespaces: path
      x-example-access: {x-roles: [admin, platform, auditor, operator], x-namespaces: path}
      responses:
        <<: *problems
        "200":
          description: The pod. One that waits says why it does not fit now.
          headers: &object
            Ledger-Position: {$ref: "#/components/headers/LedgerPosition"}
            ETag: {$ref: "#/components/headers/ETag"}
          content: *onePod
    delete:
      operationId: deletePod
      tags: [Pods]
      summary: Stop a pod
      description: >-
        Takes no body. It stays charged until its node reports a final phase, unless nobody watches the node or has
        reported on the pod.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      - name: gracePeriodSeconds
        in: query
        description: In place of the pod's own. 0 frees its CPU and memory at once, and is recorded as forced.
        schema: {type: integer, minimum: 0, maximum: 2147483647}
      responses:
        <<: *commandProblems
        "200":
          description: The pod is stopping, or is gone, now or since earlier.
          headers: *decided
          content: &onePodRemoval
            application/json:
              schema: {$ref: "#/components/schemas/PodRemoval"}

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/status:
    parameters: *podName
    post:
      operationId: reportPod
      tags: [Drivers]
      summary: Report a pod's phase and what its cgroups have
      description: >-
        Only for the node that the pod is on. A report with an older generation, phase or restart count changes
        nothing.
      x-roles: [admin, node]
      x-namespaces: all
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - name: uid
        in: query
        description: That of the assignment. A report on another pod of this name changes nothing.
        schema: {type: string, maxLength: 512}
      requestBody:
        required: true
        description: At most 1 MiB.
        content:
          application/json: &reportPodBody
            schema: {$ref: "#/components/schemas/PodReport"}
            example:
              phase: Running
              containerStatuses:
              - {name: app, ready: true, restartCount: 0, workingSet: 700Mi}
          application/yaml: *reportPodBody
      responses:
        <<: &unconditionalProblems
          "400": {$ref: "#/components/responses/Unreadable"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/Forbidden"}
          "404": {$ref: "#/components/responses/NotFound"}
          "413": {$ref: "#/components/responses/TooLarge"}
          "422": {$ref: "#/components/responses/Invalid"}
          "429": {$ref: "#/components/responses/Overloaded"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "200":
          description: What became of the report.
          headers: *decided
          content: &onePodStanding
            application/json:
              schema: {$ref: "#/components/schemas/PodStanding"}

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize:
    parameters: *podName
    post:
      operationId: resizePod
      tags: [Pods]
      summary: Change a pod's CPU and memory in place
      description: >-
        Nothing can be removed, and the QoS class stays. A resize for which there is no room, or that needs approval,
        is accepted and waits.
      x-roles: [admin, platform]
      x-namespaces: path
      x-example-status: 202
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
        content:
          application/json: &resizePodBody
            schema: {$ref: "#/components/schemas/PodSizes"}
            example:
              containers:
              - {name: app, resources: {requests: {cpu: "3", memory: 1Gi}}}
          application/yaml: *resizePodBody
      responses:
        <<: *commandProblems
        "202":
          description: The pod. Its conditions and `status.ledger.resize` say how far the resize has come.
          headers: *written
          content: *onePod
        "409":
          description: "Refused, which is recorded: `QuotaExceeded`, `ResizeBlocked`, or `WrongState` if the pod is stopping or has finished."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize/rollback:
    parameters: *podName
    post:
      operationId: rollBackResize
      tags: [Pods]
      summary: Restore the sizes from before the last resize
      description: >-
        Takes no body. It needs no approval. If a resize awaits approval, this withdraws it.
      x-roles: [admin, platform]
      x-namespaces: path
      x-example-status: 202
      parameters: *conditional
      responses:
        <<: *commandProblems
        "202":
          description: The pod. Its conditions and `status.ledger.resize` say how far the resize has come.
          headers: *written
          content: *onePod
        "409":
          description: "Refused, which is recorded: `QuotaExceeded`, or `WrongState` if there is nothing to restore."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize/approve:
    parameters: *podName
    post:
      operationId: approveResize
      tags: [Pods]
      summary: Approve the resize that a pod holds
      description: >-
        Takes no body. With `If-Match`, it counts only for the proposal that was read.
      x-roles: [admin, operator]
      x-namespaces: path
      x-example-status: 409 # The example holds none.
      parameters: *conditional
      responses:
        <<: *commandProblems
        "202":
          description: The pod. Its conditions and `status.ledger.resize` say how far the resize has come.
          headers: *written
          content: *onePod
        "409":
          description: "Refused, which is recorded: `OwnRequest` for its requester, or `WrongState` if none is held."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize/reject:
    parameters: *podName
    post:
      operationId: rejectResize
      tags: [Pods]
      summary: Reject the resize that a pod holds
      description: >-
        Takes no body.
      x-roles: [admin, operator]
      x-namespaces: path
      x-example-status: 409 # The example holds none.
      parameters: *conditional
      responses:
        <<: *commandProblems
        "202":
          description: The pod. Its conditions and `status.ledger.resize` say how far the resize has come.
          headers: *written
          content: *onePod
        "409":
          description: "Refused, which is recorded: `WrongState` if none is held."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/pods/{name}/resize/clear:
    parameters: *podName
    post:
      operationId: clearResize
      tags: [Pods]
      summary: Accept what a failed resize has left
      description: >-
        Takes no body. The pod can then be resized again.
      x-roles: [admin, operator]
      x-namespaces: path
      x-example-status: 202
      parameters: *conditional
      responses:
        <<: *commandProblems
        "202":
          description: The pod. Its conditions and `status.ledger.resize` say how far the resize has come.
          headers: *written
          content: *onePod

  /v1/clusters/{cluster}/rollouts:
    parameters: *cluster
    get:
      operationId: listAllRollouts
      tags: [Pods]
      summary: List the rollouts of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: &paging
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
      responses:
        <<: *problems
        "200":
          description: By namespace and name, without their pods.
          headers: *position
          content: &pageOfRollout
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Rollout"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts:
    parameters: *namespace
    get:
      operationId: listRollouts
      tags: [Pods]
      summary: List a namespace's rollouts
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By name, without their pods.
          headers: *position
          content: *pageOfRollout
    post:
      operationId: startRollout
      tags: [Pods]
      summary: Resize many pods in turn
      description: >-
        It takes the pods that match now, from 1 to 1,000. A fault in any that it has touched halts it, and it
        restores them all.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        description: At most 64 KiB.
        content:
          application/json: &startRolloutBody
            schema: {$ref: "#/components/schemas/RolloutOrder"}
            example:
              name: more-cpu
              selector: {app: web}
              containers:
              - {name: app, resources: {requests: {cpu: "2", memory: 1Gi}}}
              settleSeconds: 3600
          application/yaml: *startRolloutBody
      responses:
        <<: *unconditionalProblems
        "200":
          description: It exists already, with this spec.
          headers: *written
          content: &oneRollout
            application/json:
              schema: {$ref: "#/components/schemas/Rollout"}
        "201":
          description: Started, or awaiting approval.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `AlreadyExists`, `LimitExceeded`, or `InUse` if a pod is in another rollout."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts/{name}:
    parameters: &rolloutName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/rolloutName"
    get:
      operationId: getRollout
      tags: [Pods]
      summary: Read a rollout
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The rollout, with each of its pods.
          headers: *object
          content: *oneRollout
    delete:
      operationId: deleteRollout
      tags: [Pods]
      summary: Forget a rollout that is over
      description: >-
        Takes no body.
      x-roles: [admin, platform]
      x-namespaces: path
      x-example-status: 409 # The example is running.
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The rollout as it last stood.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `WrongState` if it is not over."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts/{name}/approve:
    parameters: *rolloutName
    post:
      operationId: approveRollout
      tags: [Pods]
      summary: Approve a rollout as a whole
      description: >-
        Takes no body.
      x-roles: [admin, operator]
      x-namespaces: path
      x-example-status: 409 # The example needs no approval.
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The rollout as it now stands.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `OwnRequest` for its requester, or `WrongState`."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts/{name}/pause:
    parameters: *rolloutName
    post:
      operationId: pauseRollout
      tags: [Pods]
      summary: Start no more pods
      description: >-
        Takes no body.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The rollout as it now stands.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `WrongState`."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts/{name}/resume:
    parameters: *rolloutName
    post:
      operationId: resumeRollout
      tags: [Pods]
      summary: Go on with a paused rollout
      description: >-
        Takes no body.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The rollout as it now stands.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `WrongState`."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/namespaces/{namespace}/rollouts/{name}/abort:
    parameters: *rolloutName
    post:
      operationId: abortRollout
      tags: [Pods]
      summary: End a rollout early
      description: >-
        Takes no body.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/reason"
      - $ref: "#/components/parameters/onBehalfOf"
      - $ref: "#/components/parameters/reference"
      - $ref: "#/components/parameters/IdempotencyKey"
      - $ref: "#/components/parameters/IfMatch"
      - $ref: "#/components/parameters/uid"
      - name: rollback
        in: query
        description: Whether the pods that it has touched get their old sizes back.
        schema: {type: boolean, default: true}
      responses:
        <<: *commandProblems
        "200":
          description: The rollout as it now stands.
          headers: *written
          content: *oneRollout
        "409":
          description: "Refused, which is recorded: `WrongState`."
          headers: *decided
          content: *problem

  /v1/clusters/{cluster}/runtimeclasses:
    parameters: *cluster
    get:
      operationId: listRuntimeClasses
      tags: [Pods]
      summary: List runtime classes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfRuntimeClass
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/RuntimeClass"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/runtimeclasses/{name}:
    parameters: &runtimeClassName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/runtimeClassName"
    get:
      operationId: getRuntimeClass
      tags: [Pods]
      summary: Read a runtime class
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &oneRuntimeClass
            application/json:
              schema: {$ref: "#/components/schemas/RuntimeClass"}
    delete:
      operationId: deleteRuntimeClass
      tags: [Pods]
      summary: Delete a runtime class
      description: >-
        Takes no body. Pods keep what they were given from it.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *oneRuntimeClass

  /v1/clusters/{cluster}/priorityclasses:
    parameters: *cluster
    get:
      operationId: listPriorityClasses
      tags: [Pods]
      summary: List priority classes
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: &pageOfPriorityClass
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PriorityClass"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/priorityclasses/{name}:
    parameters: &priorityClassName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/priorityClassName"
    get:
      operationId: getPriorityClass
      tags: [Pods]
      summary: Read a priority class
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &onePriorityClass
            application/json:
              schema: {$ref: "#/components/schemas/PriorityClass"}
    delete:
      operationId: deletePriorityClass
      tags: [Pods]
      summary: Delete a priority class
      description: >-
        Takes no body. Pods keep what they were given from it.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *onePriorityClass

  /v1/clusters/{cluster}/limitranges:
    parameters: *cluster
    get:
      operationId: listAllLimitRanges
      tags: [Pods]
      summary: List the limit ranges of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By namespace and name.
          headers: *position
          content: &pageOfLimitRange
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/LimitRange"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/limitranges:
    parameters: *namespace
    get:
      operationId: listLimitRanges
      tags: [Pods]
      summary: List a namespace's limit ranges
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: *pageOfLimitRange

  /v1/clusters/{cluster}/namespaces/{namespace}/limitranges/{name}:
    parameters: &limitRangeName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/limitRangeName"
    get:
      operationId: getLimitRange
      tags: [Pods]
      summary: Read a limit range
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &oneLimitRange
            application/json:
              schema: {$ref: "#/components/schemas/LimitRange"}
    delete:
      operationId: deleteLimitRange
      tags: [Pods]
      summary: Delete a limit range
      description: >-
        Takes no body. Pods keep the defaults that they were given.
      x-roles: [admin]
      x-namespaces: all
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *oneLimitRange

  /v1/clusters/{cluster}/podgroups:
    parameters: *cluster
    get:
      operationId: listAllPodGroups
      tags: [Pods]
      summary: List the pod groups of every namespace that the token may read
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: some
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: By namespace and name.
          headers: *position
          content: &pageOfPodGroup
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/PodGroup"}}
                  next: {$ref: "#/components/schemas/Next"}

  /v1/clusters/{cluster}/namespaces/{namespace}/podgroups:
    parameters: *namespace
    get:
      operationId: listPodGroups
      tags: [Pods]
      summary: List a namespace's pod groups
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      parameters: *paging
      responses:
        <<: *problems
        "200":
          description: In order of name.
          headers: *position
          content: *pageOfPodGroup

  /v1/clusters/{cluster}/namespaces/{namespace}/podgroups/{name}:
    parameters: &podGroupName
    - $ref: "#/components/parameters/cluster"
    - $ref: "#/components/parameters/namespace"
    - $ref: "#/components/parameters/podGroupName"
    get:
      operationId: getPodGroup
      tags: [Pods]
      summary: Read a pod group
      x-roles: [admin, platform, auditor, operator]
      x-namespaces: path
      responses:
        <<: *problems
        "200":
          description: The object.
          headers: *object
          content: &onePodGroup
            application/json:
              schema: {$ref: "#/components/schemas/PodGroup"}
    delete:
      operationId: deletePodGroup
      tags: [Pods]
      summary: Delete a pod group
      description: >-
        Takes no body. The claims that only it holds end with it.
      x-roles: [admin, platform]
      x-namespaces: path
      parameters: *conditional
      responses:
        <<: *commandProblems
        "200":
          description: The object as it last stood.
          headers: *decided
          content: *onePodGroup
        "409":
          description: "Refused, which is recorded: `InUse` while it has unfinished pods."
          headers: *decided
          content: *problem

components:
  parameters:
    podName:
      {name: name, in: path, required: true, example: web, schema: {type: string, maxLength: 253}}
    rolloutName:
      {name: name, in: path, required: true, example: more-cpu, schema: {type: string, maxLength: 253}}
    runtimeClassName:
      {name: name, in: path, required: true, example: kata, schema: {type: string, maxLength: 253}}
    priorityClassName:
      {name: name, in: path, required: true, example: urgent, schema: {type: string, maxLength: 253}}
    limitRangeName:
      {name: name, in: path, required: true, example: sizes, schema: {type: string, maxLength: 253}}
    podGroupName:
      {name: name, in: path, required: true, example: team, schema: {type: string, maxLength: 253}}
