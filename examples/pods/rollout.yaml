# Gives the pods of web.yaml 2Gi: the canary first, and the other if that has gone well.
name: more-memory
selector: {app: web}
containers:
- name: app
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}
settleSeconds: 0
