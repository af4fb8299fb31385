import { shellCases } from './shell-cases.ts';

shellCases('cli', ':cluster {"nodes": [{"name": "n1", "dc": "datacenter1", "rack": "rack1"}]}');
