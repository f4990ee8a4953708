version: 2
id: newer
when: always
