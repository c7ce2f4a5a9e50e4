import {Simulation} from "neuroslate";
import {range} from "./support/api.js";
for(const o of [{},{epochs:60},{learningRate:1.5}])console.log(range(20,1).map(seed=>new Simulation("identification",{seed,...o}).run().measures[0].toFixed(2))+"");
for(const value of [0,.5,1,1.3,1.5,2,2.5]){const s=new Simulation("control",{seed:1,gain:.75,load:.4,changeAt:110,epochs:500});s.run({epochs:300});s.edit("hold",{value});s.run();const i=s.inspect();console.log(value,i.network.slice(-3).map(v=>v.toFixed(3))+"",i.pid.slice(-12).map(v=>v.toFixed(2))+"")}
