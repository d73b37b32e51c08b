# The three services, with PostgreSQL and Kafka elsewhere. Set the image, the settings and the host,
# and make the Secrets: docs/kubernetes.md has the commands.
apiVersion: v1
kind: Namespace
metadata:
  name: shareledger
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shareledger, namespace: shareledger}
data:
  SHARELEDGER_DATABASE_URL: jdbc:postgresql://postgres.example.com:5432/shareledger?sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
  SHARELEDGER_KAFKA_BOOTSTRAP: kafka.example.com:9092
  SHARELEDGER_KAFKA_REPLICAS: "3"
  SHARELEDGER_AUTH_ISSUER: https://login.example.com
  SHARELEDGER_CONSOLE_URL: https://shareledger.example.com
  SHARELEDGER_CONSOLE_API: https://shareledger.example.com
  SHARELEDGER_CONSOLE_CLIENT_ID: shareledger-console
  JAVA_OPTS: -XX:MaxRAMPercentage=65
---
# Until this has run, the services exit and are started again. Delete it before applying a new release.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shareledger}
spec:
  ttlSecondsAfterFinished: 600
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: migrate
          image: shareledger:0.1.0
          args: [migrate]
          envFrom: [{configMapRef: {name: shareledger}}, {secretRef: {name: migrate}}]
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: command-service, namespace: shareledger}
spec:
  replicas: 3
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app.kubernetes.io/name: command-service}}
  template:
    metadata: {labels: {app.kubernetes.io/name: command-service}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: command-service}}
      containers:
        - name: command-service
          image: shareledger:0.1.0
          args: [serve, command-service]
          envFrom: [{configMapRef: {name: shareledger}}, {secretRef: {name: command-service}}]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            # With IPv6, put the address in brackets.
            - {name: SHARELEDGER_ADVERTISE, value: "http://$(POD_IP):8080"}
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: http}, periodSeconds: 2, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: http}, timeoutSeconds: 5, periodSeconds: 5}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {requests: {cpu: "1", memory: 2Gi}, limits: {memory: 2Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata: {name: command-service, namespace: shareledger}
spec:
  selector: {app.kubernetes.io/name: command-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: command-service, namespace: shareledger}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: command-service}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: projection-service, namespace: shareledger}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app.kubernetes.io/name: projection-service}}
  template:
    metadata: {labels: {app.kubernetes.io/name: projection-service}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: projection-service}}
      containers:
        - name: projection-service
          image: shareledger:0.1.0
          args: [serve, projection-service]
          envFrom: [{configMapRef: {name: shareledger}}, {secretRef: {name: projection-service}}]
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: http}, periodSeconds: 2, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: http}, timeoutSeconds: 5, periodSeconds: 5}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata: {name: projection-service, namespace: shareledger}
spec:
  selector: {app.kubernetes.io/name: projection-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: projection-service, namespace: shareledger}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: projection-service}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: audit-api, namespace: shareledger}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app.kubernetes.io/name: audit-api}}
  template:
    metadata: {labels: {app.kubernetes.io/name: audit-api}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: audit-api}}
      containers:
        - name: audit-api
          image: shareledger:0.1.0
          args: [serve, audit-api]
          envFrom: [{configMapRef: {name: shareledger}}, {secretRef: {name: audit-api}}]
          ports: [{name: http, containerPort: 8080}]
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: http}, periodSeconds: 2, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: http}, timeoutSeconds: 5, periodSeconds: 5}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata: {name: audit-api, namespace: shareledger}
spec:
  selector: {app.kubernetes.io/name: audit-api}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: audit-api, namespace: shareledger}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: audit-api}}
---
# Its controller must allow bodies of 32 MiB and answers after 150 s, and must not repeat a request.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shareledger, namespace: shareledger}
spec:
  tls: [{hosts: [shareledger.example.com], secretName: shareledger-tls}]
  rules:
    - host: shareledger.example.com
      http:
        paths:
          - {path: /v1/clusters, pathType: Prefix, backend: {service: {name: command-service, port: {name: http}}}}
          - {path: /v1/ops, pathType: Prefix, backend: {service: {name: projection-service, port: {name: http}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: audit-api, port: {name: http}}}}
